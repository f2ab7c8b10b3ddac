package io.tablewright.delta;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.udf;

import io.delta.exceptions.DeltaConcurrentModificationException;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.MergeableTable.Rule;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Rows;
import io.tablewright.support.Sql;
import io.tablewright.support.batch.RowData;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;

/** A merge that starts again when another writer commits first. */
final class DeltaMerge {
  /** Each lost race is another writer's success, so this many writers can all finish. */
  private static final int ATTEMPTS = 10;

  private final Path location;
  private final Engine engine;
  private final Rows rows;
  private final Rule rule;

  DeltaMerge(Path location, Engine engine, Rows rows, Rule rule) {
    this.location = location;
    this.engine = engine;
    this.rows = rows;
    this.rule = rule;
  }

  void run(TableName name) throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      DeltaData base = DeltaData.latest(location, engine);
      Optional<PlainMerge> plain = PlainMerge.of(base, engine, rows, rule);
      if (plain.isPresent() && plain.get().commit()) {
        return;
      }
      if (plain.isEmpty() && commitBySpark()) {
        CommitAccess.inherit(engine.storage(), location, base.version());
        return;
      }
    }
    throw TablewrightException.failed(
        name, "other writers got ahead " + ATTEMPTS + " times", "Run the command again");
  }

  private boolean commitBySpark() {
    Dataset<Row> fresh = new RowData(rows, engine).dataset();
    List<String> columns = List.of(fresh.columns());
    Map<String, Column> values = new HashMap<>();
    columns.forEach(name -> values.put(Sql.identifier(name), col(Sql.identifier("fresh", name))));
    UserDefinedFunction key = udf((UDF1<Row, String>) rule::key, DataTypes.StringType);
    UserDefinedFunction replaces = udf(replacesIfMatched(rule), DataTypes.BooleanType);
    // Delta plans in the active session, and the rule needs that of the rows for its times.
    SparkSession shared = engine.spark();
    SparkSession.setActiveSession(fresh.sparkSession());
    try {
      io.delta.tables.DeltaTable.forPath(fresh.sparkSession(), location.toString())
          .as("stored")
          .merge(
              fresh.as("fresh"),
              key.apply(row("stored", rule.keyColumns()))
                  .equalTo(key.apply(row("fresh", rule.keyColumns()))))
          .whenMatched(replaces.apply(row("fresh", columns), row("stored", columns)))
          .update(values)
          .whenNotMatched()
          .insert(values)
          .execute();
      return true;
    } catch (DeltaConcurrentModificationException overtaken) {
      return false;
    } finally {
      SparkSession.setActiveSession(shared);
    }
  }

  /** Spark may work the condition out for rows without a match too, whose other side is NULLs. */
  private static UDF2<Row, Row, Boolean> replacesIfMatched(Rule rule) {
    return (fresh, stored) -> exists(fresh) && exists(stored) && rule.replaces(fresh, stored);
  }

  private static boolean exists(Row side) {
    return !IntStream.range(0, side.size()).allMatch(side::isNullAt);
  }

  private static Column row(String side, List<String> columns) {
    return struct(
        columns.stream().map(name -> col(Sql.identifier(side, name))).toArray(Column[]::new));
  }
}
