package io.tablewright.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.diff.Scenario.Totals;
import io.tablewright.diff.Types.Pair;
import io.tablewright.diff.engine.DiffLimits;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Tolerance;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.testing.Platforms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way in which a comparison can run gives what a naive one in memory gives. */
class ComparisonPropertyTest {
  private static final long PLENTY = 1 << 26;

  private static final DiffLimits JOIN = DiffLimits.of(PLENTY, PLENTY, Long.MAX_VALUE);
  private static final DiffLimits SCREEN = DiffLimits.of(PLENTY, PLENTY, 0);

  /** Blocks go to disk, the screening gives up, and the sort spills. */
  private static final DiffLimits CRAMPED = DiffLimits.of(0, 1000, 0);

  private static final List<DiffLimits> STRATEGIES = List.of(JOIN, SCREEN, CRAMPED);

  @TempDir static Path folder;

  @Test
  void withoutSpark() throws IOException {
    for (int seed = 0; seed < 600; seed++) {
      Random random = new Random(31L * seed);
      List<Pair> types =
          random
              .ints(1 + random.nextInt(4), 0, Types.FLAT.size())
              .mapToObj(Types.FLAT::get)
              .toList();
      Scenario tables = new Scenario(random, types, random.nextInt(120));
      int shared = random.nextBoolean() ? 0 : share(tables, random);
      Data left = new MemoryData(tables.schema(Pair::leftType), tables.left, shared);
      Data right = new MemoryData(tables.schema(Pair::rightType), tables.right, shared);
      List<Integer> key = tables.randomKey();
      int slack = key.isEmpty() ? 0 : random.nextInt(2);
      Totals expected = tables.naive(key, row -> true, slack);
      Set<String> samples = new HashSet<>();
      for (DiffLimits limits : STRATEGIES) {
        Differences found;
        try (Differ differ = differ(comparison(key, slack).build(), left, right, limits)) {
          found = differ.compare();
          assertThat(rowsOf(differ.differenceTable(found)))
              .as("seed %d, %s", seed, limits)
              .isEqualTo(found.added() + found.removed() + found.changed());
        }
        assertThat(Totals.of(found)).as("seed %d, %s", seed, limits).isEqualTo(expected);
        samples.add(
            found.samples().stream()
                .flatMap(row -> row.row().stream())
                .map(found.text()::of)
                .toList()
                .toString());
      }
      assertThat(samples).as("samples of seed %d", seed).hasSize(1);
    }
  }

  /** A table of differences is the same whether it comes in batches or from Spark. */
  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void writtenWithoutSpark(int seed) throws IOException {
    Scenario tables = new Scenario(new Random(seed), Types.FLAT, 300);
    Data left = new MemoryData(tables.schema(Pair::leftType), tables.left, 0);
    Data right = new MemoryData(tables.schema(Pair::rightType), tables.right, 0);
    Engine engine = Platforms.SHARED.engine();
    Path written = folder.resolve(seed + "-differences");

    try (Differ differ =
        differ(comparison(seed == 4 ? List.of(0) : List.of(), 0).build(), left, right, SCREEN)) {
      Data table = differ.differenceTable(differ.compare());
      assertThat(
              ParquetOutput.write(
                  table, engine.storage().path(written.toString()), engine, Options.NONE))
          .isPositive();

      assertThat(
              Differences.between(
                      Platforms.read(written),
                      Data.of(table.dataset()),
                      Comparison.builder().build(),
                      engine)
                  .surprise())
          .isEmpty();
    }
  }

  private static long rowsOf(Data data) throws IOException {
    return Batches.of(Platforms.SHARED.engine(), data)
        .map("Counting", (split, rows, storage) -> Batches.count(rows))
        .stream()
        .reduce(0L, Long::sum);
  }

  /** Each table has every type. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void onSpark(int seed) throws IOException {
    Random random = new Random(seed);
    List<Pair> types = new ArrayList<>(Types.FLAT);
    types.addAll(Types.OTHERS);
    Collections.shuffle(types, random);
    Scenario tables =
        Stream.generate(() -> new Scenario(random, types, 300))
            .filter(made -> !made.naive(List.of(0), row -> true, 0).numbers().contains(0L))
            .findFirst()
            .orElseThrow();
    Data left = new MemoryData(tables.schema(Pair::leftType), tables.left, 0);
    Data right = new MemoryData(tables.schema(Pair::rightType), tables.right, 0);
    Data leftFiles = stored(left, seed + "-left");
    Data rightFiles = stored(right, seed + "-right");
    List<Integer> key = List.<List<Integer>>of(List.of(), List.of(0), List.of(2, 0)).get(seed - 1);
    Comparison all = comparison(key, 0).build();
    Totals expected = tables.naive(key, row -> true, 0);

    assertThat(Totals.of(differ(all, Data.of(left.dataset()), rightFiles, JOIN).compare()))
        .isEqualTo(expected);
    for (DiffLimits limits : STRATEGIES) {
      Differ differ = differ(all, leftFiles, rightFiles, limits);
      Differences found = differ.compareOnSpark();
      assertThat(Totals.of(found)).as("%s", limits).isEqualTo(expected);
      assertThat(differ.differenceTable(found).dataset().javaRDD().count())
          .isEqualTo(found.added() + found.removed() + found.changed());
    }
    for (int column = 0; column < 2; column++) {
      int tested = column;
      Comparison some = comparison(key, 0).where("c" + column + " > 0").build();
      assertThat(Totals.of(differ(some, leftFiles, rightFiles, SCREEN).compare()))
          .as("where c%d", column)
          .isEqualTo(tables.naive(key, row -> !row.isNullAt(tested) && row.getInt(tested) > 0, 0));
    }
  }

  /** Puts the same rows at the start of both tables, some of them under keys that exist. */
  private static int share(Scenario tables, Random random) {
    int count = 1 + random.nextInt(30);
    for (int i = 0; i < count; i++) {
      Object[] values = new Object[tables.types.size()];
      values[0] = random.nextInt(200);
      tables.left.add(0, RowFactory.create(values));
      tables.right.add(0, RowFactory.create(values));
    }
    return count;
  }

  private static Data stored(Data data, String name) throws IOException {
    String path = folder.resolve(name).toString();
    data.dataset().write().parquet(path);
    return Platforms.read(path);
  }

  private static Comparison.Builder comparison(List<Integer> key, int slack) {
    return Comparison.builder()
        .key(key.stream().map(Scenario::name).toList())
        .tolerances(slack == 0 ? List.of() : List.of(Tolerance.parse("c1=" + slack)));
  }

  private static Differ differ(Comparison comparison, Data left, Data right, DiffLimits limits)
      throws IOException {
    return new Differ(comparison, Platforms.SHARED.engine(), left, right, limits);
  }
}
