package io.tablewright.support.batch;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Applies conditions in Spark SQL to any rows. Spark starts only for a condition with a subquery or
 * a function that a session has to look up. A condition that gives NULL does not hold.
 */
public final class Conditions {
  private final Engine engine;
  private final String table;
  private final Session session;
  private final UnaryOperator<Expression> reading;

  /** Brings rows into the session in which subqueries and functions are looked up. */
  @FunctionalInterface
  public interface Session {
    Dataset<Row> of(Data rows) throws IOException;
  }

  /** A condition is no SQL, or does not fit the columns. The message is Spark's. */
  public static final class Unfit extends TablewrightException {
    private static final long serialVersionUID = 1;

    private Unfit(AnalysisException cause) {
      super(Status.INVALID, cause.getSimpleMessage().strip().lines().findFirst().orElse(""));
      initCause(cause);
    }

    /** Runs a step that analyzes SQL. */
    public static <T> T guard(Storage.Request<T> analysis) throws IOException {
      try {
        return analysis.call();
      } catch (Exception failure) {
        // Spark throws this checked exception without declaring it.
        if (failure instanceof AnalysisException) {
          throw new Unfit((AnalysisException) failure);
        }
        throw failure;
      }
    }
  }

  public Conditions(Engine engine) {
    this(engine, "rows", Data::dataset, UnaryOperator.identity());
  }

  private Conditions(
      Engine engine, String table, Session session, UnaryOperator<Expression> reading) {
    this.engine = engine;
    this.table = table;
    this.session = session;
    this.reading = reading;
  }

  /**
   * For {@code --where}. A text that it cannot take for a number or a date is an error, and drops
   * no row.
   */
  public static Conditions strict(Engine engine) {
    return new Conditions(engine, "rows", Data::dataset, TextComparisons::strict);
  }

  /** For checks, which call the rows {@code table} and compare the numbers in texts by value. */
  public static Conditions ofChecks(Engine engine, String table, Session session) {
    return new Conditions(engine, table, session, TextComparisons::byValue);
  }

  /** The rows with a further, last column that says whether the condition holds. */
  public Data mark(Data rows, String sql) throws IOException {
    return mark(rows, sql, resolve(rows, sql));
  }

  /** The rows for which the condition holds. */
  public Data filter(Data rows, String sql) throws IOException {
    Optional<Condition> condition = resolve(rows, sql);
    Data candidates = condition.isPresent() ? condition.get().prune(rows) : rows;
    return where(engine, mark(candidates, sql, condition), true);
  }

  /** The rows whose last column has a given value, without that column. */
  public static Data where(Engine engine, Data marked, boolean value) throws IOException {
    StructType all = marked.schema();
    StructField mark = all.apply(all.size() - 1);
    return new DerivedData(
        engine, marked, new StructType(Arrays.copyOf(all.fields(), all.size() - 1))) {
      @Override
      protected StructType needs(StructType columns) {
        return columns.add(mark);
      }

      @Override
      protected Scans.Wrapper operator(StructType columns) {
        return keeping(columns, value);
      }
    };
  }

  private static Scans.Wrapper keeping(StructType columns, boolean value) {
    return (split, input) ->
        new RowFilter(input, columns) {
          @Override
          protected void choose(int rows, BitSet kept) throws IOException {
            Vector marks = input.column(columns.size());
            for (int row = 0; row < rows; row++) {
              kept.set(row, (marks.number(row) != 0) == value);
            }
          }
        };
  }

  private Optional<Condition> resolve(Data rows, String sql) throws IOException {
    return Unfit.guard(() -> Condition.of(sql, rows.schema(), table, reading, engine));
  }

  private Data mark(Data rows, String sql, Optional<Condition> condition) throws IOException {
    String name = "tablewright_holds_" + rows.schema().size();
    if (condition.isPresent()) {
      return new MarkedData(
          engine,
          rows,
          DataTypes.createStructField(name, DataTypes.BooleanType, false),
          condition.get());
    }
    engine.spark("the subquery, function or char column in " + sql);
    return Unfit.guard(
        () -> {
          Dataset<Row> all = session.of(rows);
          // A projection would also take an aggregate, and a filter a column that was dropped.
          all.where(sql);
          return Data.of(
              all.withColumn(name, functions.when(functions.expr(sql), true).otherwise(false)));
        });
  }
}
