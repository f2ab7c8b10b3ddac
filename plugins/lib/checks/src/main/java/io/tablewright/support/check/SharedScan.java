package io.tablewright.support.check;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Statistics;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.check.value.NullTest;
import io.tablewright.support.check.value.ValuePath;
import io.tablewright.support.check.value.ValueTest;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.VectorValues;
import java.io.IOException;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The one reading that all rules for single rows share. It has only their columns, and leaves out
 * the rules that the table's statistics prove. Add all rules before you ask for any result.
 */
public final class SharedScan {
  private final Engine engine;
  private final Data table;
  private final StructType schema;
  private final Set<String> identity;
  private final List<ValueRule> valueRules = new ArrayList<>();
  private final List<FailingRows.Rule> conditions = new ArrayList<>();
  private final Map<FailingRows.Rule, FailingRows> found = new HashMap<>();

  /** The table, with a mark for each condition. */
  private Data marked;

  private boolean hasRun;
  private OptionalLong rows = OptionalLong.empty();

  /** Samples show the columns of {@code identity}, beside those that their rule looks at. */
  SharedScan(Engine engine, Data table, Collection<String> identity) throws IOException {
    this.engine = engine;
    this.table = table;
    this.schema = table.schema();
    this.identity = identity.stream().map(ColumnNames::key).collect(toSet());
    this.marked = table;
  }

  /** The rows in which a value fails any of some tests. */
  public Storage.Request<Defects> failing(ValuePath path, ValueTest... tests) {
    return failing(
        Stream.of(tests).map(test -> entry(path.column(), path.within(test))).collect(toList()));
  }

  /** The rows that have NULL in any of some columns. */
  public Storage.Request<Defects> incomplete(StructType key) {
    return failing(
        Stream.of(key.fields())
            .map(column -> entry(column, new NullTest(column)))
            .collect(toList()));
  }

  private Map.Entry<String, ValueTest> entry(StructField column, ValueTest test) {
    return new SimpleImmutableEntry<>(
        ColumnNames.find(schema, column.name()).orElseThrow().name(), test);
  }

  private Storage.Request<Defects> failing(List<Map.Entry<String, ValueTest>> tests) {
    ValueRule rule =
        new ValueRule(
            tests, shown(name -> tests.stream().anyMatch(test -> test.getKey().equals(name))));
    valueRules.add(rule);
    return () -> defects(rule);
  }

  /** The rows for which a condition in Spark SQL is false or NULL. */
  Storage.Request<Defects> failing(Conditions parser, String sql) throws IOException {
    marked = parser.mark(marked, sql);
    String words = ColumnNames.key(sql);
    FailingRows.Rule rule =
        FailingRows.unmarked(
            marked.schema().apply(marked.schema().size() - 1).name(),
            shown(
                name ->
                    Pattern.compile("(?<!\\w)" + Pattern.quote(ColumnNames.key(name)) + "(?!\\w)")
                        .matcher(words)
                        .find()));
    conditions.add(rule);
    return () -> defects(rule);
  }

  /** The columns that a sample shows for a rule about some of them. */
  StructType shown(Predicate<String> isTested) {
    StructType shown =
        Schemas.filter(
            schema,
            column ->
                identity.contains(ColumnNames.key(column.name())) || isTested.test(column.name()));
    return shown.size() > 0 ? shown : new StructType().add(schema.apply(0));
  }

  private Defects defects(FailingRows.Rule rule) throws IOException {
    run();
    FailingRows failing = found.get(rule);
    return failing == null
        ? Defects.ofRows(0, Rows.NONE)
        : Defects.ofRows(failing.count(), Rows.of(Schemas.bare(rule.shown()), failing.first()));
  }

  private void run() throws IOException {
    if (hasRun) {
      return;
    }
    hasRun = true;
    Map<String, Statistics> statistics =
        valueRules.isEmpty() ? Map.of() : table.statistics(columnsOf(valueRules));
    List<FailingRows.Rule> open = new ArrayList<>(conditions);
    valueRules.stream().filter(rule -> !rule.isProvedBy(statistics)).forEach(open::add);
    if (open.isEmpty()) {
      return;
    }
    StructType columns = columnsOf(open);
    for (int mark = schema.size(); mark < marked.schema().size(); mark++) {
      columns = columns.add(marked.schema().apply(mark));
    }
    List<FailingRows> results = FailingRows.of(engine, marked, columns, open);
    IntStream.range(0, open.size()).forEach(at -> found.put(open.get(at), results.get(at)));
    rows = OptionalLong.of(results.get(0).rowsRead());
  }

  private StructType columnsOf(List<? extends FailingRows.Rule> rules) {
    Set<String> names =
        rules.stream().flatMap(rule -> Stream.of(rule.shown().fieldNames())).collect(toSet());
    return Schemas.filter(schema, column -> names.contains(column.name()));
  }

  /** How many rows the table has. */
  public long rows() throws IOException {
    run();
    rows = rows.isPresent() ? rows : table.rowCount();
    if (rows.isEmpty()) {
      rows =
          OptionalLong.of(
              Batches.of(engine, table, new StructType().add(schema.apply(0)))
                  .map("Counting", (split, batches, storage) -> Batches.count(batches))
                  .stream()
                  .mapToLong(Long::longValue)
                  .sum());
    }
    return rows.getAsLong();
  }

  /** The latest value of a column of dates or times, as {@link VectorValues#get} gives it. */
  public Optional<Object> latest(StructField column) throws IOException {
    StructType only = new StructType().add(column);
    Optional<Object> known =
        Optional.ofNullable(table.statistics(only).get(column.name())).map(Statistics::greatest);
    if (known.isPresent()) {
      return known;
    }
    return Batches.of(engine, table, only)
        .map("Checking", (split, batches, storage) -> greatest(batches))
        .stream()
        .filter(value -> value != Long.MIN_VALUE)
        .max(Long::compare)
        .map(value -> VectorValues.number(value, column.dataType()));
  }

  private static long greatest(BatchReader batches) throws IOException {
    long greatest = Long.MIN_VALUE;
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      Vector values = batches.column(0);
      for (int row = 0; row < rows; row++) {
        greatest = values.isNull(row) ? greatest : Math.max(greatest, values.number(row));
      }
    }
    return greatest;
  }
}
