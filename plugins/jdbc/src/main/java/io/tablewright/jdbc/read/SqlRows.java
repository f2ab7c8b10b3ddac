package io.tablewright.jdbc.read;

import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.JdbcOptions;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.support.CachedData;
import io.tablewright.support.batch.SplitData;
import io.tablewright.support.html.Widgets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a database. They are fetched once, in slices, and kept: a task that passes over them
 * several times sees the same rows each time, and does not load the database again.
 */
final class SqlRows implements Data {

  private final Database database;
  private final String subject;
  private final String source;
  private final List<SqlColumn> columns;
  private final Optional<SqlColumn> splitColumn;
  private @Nullable Data fetched;
  private String origin = "";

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
  public Dataset<Row> dataset() throws IOException {
    return fetched().dataset();
  }

  @Override
  public Optional<Scan> scan(StructType wanted) throws IOException {
    return fetched().scan(wanted);
  }

  @Override
  public synchronized Optional<String> origin() {
    return Optional.of(origin).filter(text -> !text.isEmpty());
  }

  private synchronized Data fetched() {
    if (fetched == null) {
      fetched = database.call(subject, this::fetch);
    }
    return fetched;
  }

  /** The session holds the snapshot that the slices share. */
  private Data fetch(Session session) throws SQLException {
    Dialect dialect = database.dialect();
    DatabaseMetaData server = session.connection().getMetaData();
    origin =
        server.getDatabaseProductName()
            + " "
            + server.getDatabaseProductVersion()
            + database.endpoint().server().map(host -> " at " + host).orElse("")
            + ", as read from "
            + Widgets.time(database.context().clock());
    List<String> snapshot = dialect.shareSnapshot(session);

    List<Split> slices = new ArrayList<>();
    for (String condition : conditions(session, dialect)) {
      slices.add(new SliceReader(database, subject, snapshot, source + condition, columns));
    }
    Engine engine = database.context().engine();
    try {
      Data kept = CachedData.of(engine, new SplitData(engine, schema(), slices));
      if (!snapshot.isEmpty()) {
        session.rollback();
      }
      return kept;
    } catch (IOException unkept) {
      throw new UncheckedIOException(unkept);
    }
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
