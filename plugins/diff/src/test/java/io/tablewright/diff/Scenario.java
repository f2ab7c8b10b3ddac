package io.tablewright.diff;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.tablewright.diff.Types.Pair;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Two random tables, and what a naive comparison in memory makes of them. Column 0 is an int that
 * is mostly unique, column 1 an int for conditions and tolerances, and column 2 may be in the key.
 */
final class Scenario {
  /** The totals, from left_rows to duplicate_keys, and the changes of each column. */
  record Totals(List<Long> numbers, Map<String, Long> columns) {
    static Totals of(Differences found) {
      return new Totals(
          List.of(
              found.leftRows(),
              found.rightRows(),
              found.added(),
              found.removed(),
              found.changed(),
              found.unchanged(),
              found.duplicateKeys()),
          found.changedByColumn());
    }
  }

  final List<Row> left = new ArrayList<>();
  final List<Row> right = new ArrayList<>();
  final List<Pair> types = new ArrayList<>(List.of(Types.INT, Types.INT));
  private final Random random;

  Scenario(Random random, List<Pair> more, int rows) {
    this.random = random;
    more.forEach(pair -> types.add(random.nextBoolean() ? pair : pair.swapped()));
    double trouble = List.of(0.0, 0.02, 0.2, 0.9).get(random.nextInt(4));
    for (int id = 0; id < rows; id++) {
      int[] picks = types.stream().mapToInt(this::pickEqual).toArray();
      Integer key =
          random.nextDouble() < trouble
              ? (Integer) Types.INT.left().get(random.nextInt(5))
              : (Integer) id;
      for (int copy = copies(trouble); copy > 0; copy--) {
        left.add(row(key, picks, Pair::left));
      }
      while (random.nextDouble() < trouble / 2) {
        picks[random.nextInt(picks.length)] = random.nextInt(100);
      }
      for (int copy = copies(trouble); copy > 0; copy--) {
        right.add(row(key, picks, Pair::right));
      }
    }
    Collections.shuffle(right, random);
  }

  static String name(int column) {
    return column < 2 ? "c" + column : "c.`" + column + " x";
  }

  StructType schema(Function<Pair, DataType> side) {
    return new StructType(
        IntStream.range(0, types.size())
            .mapToObj(i -> DataTypes.createStructField(name(i), side.apply(types.get(i)), true))
            .toArray(StructField[]::new));
  }

  /** No key, the first column, or a key of two columns. */
  List<Integer> randomKey() {
    return List.<List<Integer>>of(List.of(), List.of(0), List.of(2, 0)).get(random.nextInt(3));
  }

  /** Column 1 may be off by {@code slack}. */
  Totals naive(List<Integer> key, Predicate<Row> where, int slack) {
    List<Integer> all = IntStream.range(0, types.size()).boxed().toList();
    Function<Row, List<Object>> keyOf = row -> meanings(row, key.isEmpty() ? all : key);
    Map<List<Object>, List<Row>> lefts = left.stream().collect(groupingBy(keyOf));
    Map<List<Object>, List<Row>> rights = right.stream().collect(groupingBy(keyOf));
    Map<String, Long> columns = new LinkedHashMap<>();
    all.stream().filter(i -> !key.contains(i)).forEach(i -> columns.put(name(i), 0L));
    long leftRows = 0;
    long rightRows = 0;
    long changed = 0;
    long unchanged = 0;
    long duplicates = 0;
    for (var selected :
        Stream.concat(left.stream(), right.stream()).filter(where).map(keyOf).collect(toSet())) {
      List<Row> ones = lefts.getOrDefault(selected, List.of());
      List<Row> others = rights.getOrDefault(selected, List.of());
      leftRows += ones.size();
      rightRows += others.size();
      if (ones.size() == 1 && others.size() == 1) {
        List<Integer> differing =
            all.stream().filter(i -> differs(ones.get(0), others.get(0), i, slack)).toList();
        differing.forEach(i -> columns.merge(name(i), 1L, Long::sum));
        changed += differing.isEmpty() ? 0 : 1;
        unchanged += differing.isEmpty() ? 1 : 0;
      } else {
        duplicates += !key.isEmpty() && Math.max(ones.size(), others.size()) > 1 ? 1 : 0;
        var unmatched = new ArrayList<>(others.stream().map(row -> meanings(row, all)).toList());
        unchanged += ones.stream().filter(row -> unmatched.remove(meanings(row, all))).count();
      }
    }
    long added = rightRows - changed - unchanged;
    long removed = leftRows - changed - unchanged;
    return new Totals(
        List.of(leftRows, rightRows, added, removed, changed, unchanged, duplicates), columns);
  }

  private static boolean differs(Row one, Row other, int column, int slack) {
    return column == 1 && !one.isNullAt(1) && !other.isNullAt(1)
        ? Math.abs(one.getInt(1) - other.getInt(1)) > slack
        : !Objects.equals(Types.meaning(one.get(column)), Types.meaning(other.get(column)));
  }

  private static List<Object> meanings(Row row, List<Integer> columns) {
    return columns.stream().map(i -> Types.meaning(row.get(i))).toList();
  }

  /** A position whose two values are equal, so that wide rows are not all changed. */
  private int pickEqual(Pair pair) {
    int pick = random.nextInt(Math.min(pair.left().size(), pair.right().size()));
    return Objects.equals(
            Types.meaning(pair.left().get(pick)), Types.meaning(pair.right().get(pick)))
        ? pick
        : 0;
  }

  private int copies(double trouble) {
    return random.nextDouble() < trouble / 2 ? random.nextInt(4) : 1;
  }

  private Row row(Integer key, int[] picks, Function<Pair, List<?>> side) {
    Object[] values = new Object[picks.length];
    for (int i = 0; i < picks.length; i++) {
      List<?> pool = side.apply(types.get(i));
      values[i] = i == 0 ? key : pool.get(picks[i] % pool.size());
    }
    return RowFactory.create(values);
  }
}
