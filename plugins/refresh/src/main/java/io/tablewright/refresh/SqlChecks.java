package io.tablewright.refresh;

import static java.util.stream.Collectors.toList;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.lit;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.Schemas;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The checks of single rows, which share one scan, and the queries over the views {@code staged}
 * and {@code live}. Only the queries take Spark.
 */
final class SqlChecks {
  private static final Pattern QUERY =
      Pattern.compile("(?is)(\\s|--[^\\n]*\\n|/\\*.*?\\*/)*+(SELECT|WITH)\\s.*");

  private final Engine engine;
  private final Data staged;
  private final Data live;
  private final List<String> rowChecks = new ArrayList<>();
  private final Map<String, Dataset<Row>> queries = new LinkedHashMap<>();

  /** The staged rows, with a mark for each check of single rows. */
  private Data marked;

  private @Nullable SparkSession session;

  SqlChecks(Engine engine, Data staged, Data live) {
    this.engine = engine;
    this.staged = staged;
    this.live = live;
    this.marked = staged;
  }

  /** Call it before {@link #add}. */
  void requireValues(String check, StructType key) throws IOException {
    marked = KeyPresence.mark(engine, marked, live.schema(), key);
    rowChecks.add(check);
  }

  /** Refuses a check that is not valid SQL over these columns, and reads no rows yet. */
  void add(List<String> checks) throws IOException {
    Conditions conditions =
        new Conditions(
            engine, "staged", rows -> Sessions.bring(rows.dataset(), session()).as("staged"));
    for (String check : checks) {
      String sql = check.replaceFirst("[;\\s]+$", "");
      try {
        if (QUERY.matcher(sql).matches()) {
          // As a subquery, it cannot be a statement that writes.
          queries.put(
              check, Conditions.Unfit.guard(() -> session().sql("SELECT * FROM (" + sql + "\n)")));
        } else {
          marked = conditions.mark(marked, sql);
          rowChecks.add(check);
        }
      } catch (Conditions.Unfit unfit) {
        throw TablewrightException.invalid(
                "--check " + check,
                TablewrightException.describe(unfit),
                "Give a condition on one row, or a SELECT over the views staged and live")
            .causedBy(unfit);
      }
    }
  }

  private SparkSession session() throws IOException {
    if (session == null) {
      engine.spark("a check that is a query, or a key that is repeated");
      SparkSession spark = Sessions.copyOf(engine);
      spark.conf().set("spark.sql.caseSensitive", false);
      spark.conf().set("spark.sql.datetime.java8API.enabled", true);
      Sessions.bring(live.dataset(), spark).createOrReplaceTempView("live");
      Sessions.bring(staged.dataset(), spark).createOrReplaceTempView("staged");
      session = spark;
    }
    return session;
  }

  void requireUnique(String check, StructType key, CheckResults results) throws IOException {
    Dataset<Row> repeated =
        session()
            .table("staged")
            .groupBy(Schemas.columns(key))
            .agg(count(lit(1)).as("_rows"))
            .where("_rows > 1");
    long keys = repeated.count();
    if (keys == 0) {
      results.add(check, true, "no key is repeated");
    } else {
      results.fail(
          check, keys + (keys == 1 ? " key is" : " keys are") + " repeated", sample(repeated));
    }
  }

  void run(CheckResults results) throws IOException {
    List<FailingRows> found =
        rowChecks.isEmpty() ? List.of() : FailingRows.of(engine, marked, rowChecks.size());
    for (int i = 0; i < found.size(); i++) {
      FailingRows offenders = found.get(i);
      if (offenders.count() == 0) {
        results.add(rowChecks.get(i), true, "holds for every row");
      } else {
        results.fail(
            rowChecks.get(i),
            "fails for " + CheckResults.rows(offenders.count()),
            Rows.of(staged.schema(), offenders.first()));
      }
    }
    for (Map.Entry<String, Dataset<Row>> query : queries.entrySet()) {
      judge(query.getKey(), query.getValue(), results);
    }
  }

  /** A query gives a verdict, or else the rows at fault. A table's own column is no verdict. */
  private void judge(String check, Dataset<Row> query, CheckResults results) throws IOException {
    StructField first = query.schema().fields()[0];
    boolean isVerdict =
        query.schema().size() == 1
            && first.dataType().equals(DataTypes.BooleanType)
            && ColumnNames.indexOf(staged.schema(), first.name()) < 0;
    if (isVerdict) {
      boolean holds = query.toDF("verdict").where("verdict IS NOT TRUE").isEmpty();
      results.add(check, holds, holds ? "it gives true" : "it gives false or NULL");
    } else if (query.isEmpty()) {
      results.add(check, true, "it gives no rows");
    } else {
      results.fail(check, "it gives rows, where it must give none or true", sample(query));
    }
  }

  private static Rows sample(Dataset<Row> rows) {
    return Rows.of(
        rows.schema(),
        rows.takeAsList(FailingRows.SAMPLES).stream().map(Excerpts::of).collect(toList()));
  }
}
