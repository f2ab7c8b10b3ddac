package io.tablewright.jdbc;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.table.Data;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a database. They are fetched once, in slices, and kept by Spark: a task that passes over
 * them several times sees the same rows each time, and does not load the database again.
 */
final class SqlRows implements Data {
  private final Database database;
  private final String subject;
  private final String source;
  private final List<SqlColumn> columns;
  private final Optional<SqlColumn> splitColumn;
  private @Nullable Dataset<Row> fetched;

  SqlRows(
      Database database,
      String subject,
      String source,
      List<SqlColumn> columns,
      Optional<SqlColumn> splitColumn) {
    this.database = database;
    this.subject = subject;
    this.source = source;
    this.columns = columns;
    this.splitColumn = splitColumn;
  }

  @Override
  public StructType schema() {
    return SqlColumn.schemaOf(columns);
  }

  @Override
  public synchronized Dataset<Row> dataset() {
    if (fetched == null) {
      SparkSession spark = database.context().engine().spark();
      fetched = database.call(subject, session -> fetch(spark, session));
    }
    return fetched;
  }

  private Dataset<Row> fetch(SparkSession spark, Session session) throws SQLException {
    Dialect dialect = database.dialect();

    List<String> snapshot = dialect.shareSnapshot(session);
    List<String> conditions = conditions(session, dialect);

    String select =
        columns.stream().map(dialect::select).collect(joining(", ", "SELECT ", " FROM " + source));
    JavaRDD<Row> rows =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .parallelize(conditions, conditions.size())
            .flatMap(
                new SliceReader(database.endpoint(), dialect, subject, snapshot, select, columns));

    // By position, as a name may hold anything, or differ from another in letter case alone.
    StructType wire = new StructType();
    Column[] typed = new Column[columns.size()];
    for (int i = 0; i < typed.length; i++) {
      SqlColumn column = columns.get(i);
      wire = wire.add("c" + i, column.valueType().rowType(column.sparkType()), column.nullable());
      typed[i] = column.valueType().fromRow(functions.col("c" + i)).as(column.name());
    }
    return spark.createDataFrame(rows, wire).select(typed).localCheckpoint();
  }

  private List<String> conditions(Session session, Dialect dialect) throws SQLException {
    int slices = database.setting(JdbcOptions.CONCURRENCY);
    if (splitColumn.isEmpty() || slices == 1) {
      return List.of("");
    }
    String key = dialect.select(splitColumn.get());
    return session
        .query(
            "SELECT MIN(" + key + "), MAX(" + key + ") FROM " + source,
            range -> slice(key, range.getLong(1), range.getLong(2), slices))
        .get(0);
  }

  /** WHERE clauses of which every row meets exactly one, also outside the range and for null. */
  static List<String> slice(String key, long least, long most, int slices) {
    BigInteger width = BigInteger.valueOf(most).subtract(BigInteger.valueOf(least));
    long[] cuts =
        IntStream.range(1, slices)
            .mapToObj(i -> width.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(slices)))
            .mapToLong(offset -> offset.add(BigInteger.valueOf(least)).longValueExact())
            .distinct()
            .toArray();
    List<String> conditions = new ArrayList<>();
    conditions.add(" WHERE " + key + " <= " + cuts[0] + " OR " + key + " IS NULL");
    for (int i = 0; i < cuts.length; i++) {
      String upper = i + 1 < cuts.length ? " AND " + key + " <= " + cuts[i + 1] : "";
      conditions.add(" WHERE " + key + " > " + cuts[i] + upper);
    }
    return conditions;
  }
}
