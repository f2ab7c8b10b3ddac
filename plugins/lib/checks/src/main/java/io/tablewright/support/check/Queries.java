package io.tablewright.support.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.SqlQuoting;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Runs the checks that are queries, in a session of their own. Only these start Spark. */
public final class Queries {
  private final Engine engine;
  private final Map<String, Data> views;
  private @Nullable SparkSession session;

  Queries(Engine engine, Map<String, Data> views) {
    this.engine = engine;
    this.views = views;
  }

  /** Lets later queries read some rows by a name. */
  public void define(String view, Data rows) throws IOException {
    Sessions.bring(rows.dataset(), session()).createOrReplaceTempView(SqlQuoting.identifier(view));
  }

  SparkSession session() throws IOException {
    if (session == null) {
      engine.spark("a check that is a query");
      session = Sessions.copyOf(engine);
      session.conf().set("spark.sql.caseSensitive", false);
      session.conf().set("spark.sql.datetime.java8API.enabled", true);
      // Or a contract from elsewhere could show ${env:NAME} in a result.
      session.conf().set("spark.sql.variable.substitute", false);
      for (Map.Entry<String, Data> view : views.entrySet()) {
        define(view.getKey(), view.getValue());
      }
    }
    return requireNonNull(session);
  }

  /**
   * Resolves a query, and reads no rows yet.
   *
   * @throws Conditions.Unfit if it is no SQL, or does not fit the tables
   */
  public Dataset<Row> plan(String sql) throws IOException {
    // As a subquery, it cannot be a statement that writes.
    return Conditions.Unfit.guard(
        () -> session().sql("SELECT * FROM (" + sql.replaceFirst("[;\\s]+$", "") + "\n)"));
  }

  /** A query gives a verdict, or else the rows at fault. A table's own column is no verdict. */
  static CheckResult judge(String check, Dataset<Row> query, StructType table) {
    StructField first = query.schema().fields()[0];
    boolean isVerdict =
        query.schema().size() == 1
            && first.dataType().equals(DataTypes.BooleanType)
            && ColumnNames.indexOf(table, first.name()) < 0;
    if (isVerdict) {
      boolean holds = query.toDF("verdict").where("verdict IS NOT TRUE").isEmpty();
      return CheckResult.of(check, holds, holds ? "it gives true" : "it gives false or NULL")
          .measuring(holds ? BigDecimal.ONE : BigDecimal.ZERO);
    }
    List<Row> sample =
        query.takeAsList(FailingRows.SAMPLES).stream().map(Excerpts::of).collect(toList());
    return Defects.of(
            sample.size() < FailingRows.SAMPLES ? sample.size() : query.count(),
            sample.isEmpty()
                ? "it gives no rows"
                : "it gives rows, where it must give none or true",
            Rows.of(query.schema(), sample))
        .forbidden(check);
  }
}
