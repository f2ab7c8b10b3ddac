package io.tablewright.jdbc;
import io.tablewright.support.batch.Batches;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.table.Data;
import java.io.IOException;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * Brings rows into a landing table, with batches of inserts. A dialect overrides what its database
 * does faster. It travels to executors.
 */
public class Loader implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int ROWS_PER_BATCH = 1_000;

  /** Each task's attempt goes into the journal, which has room for this many of any length. */
  private static final int MOST_TASKS = 100;

  private final Dialect dialect;

  protected Loader(Dialect dialect) {
    this.dialect = dialect;
  }

  protected final Dialect dialect() {
    return dialect;
  }

  /** Makes the landing table, fills it, and checks that every row has arrived unchanged. */
  final Receipt load(Database database, Landing landing, Data data) throws IOException {
    database.callOnce(landing.subject(), session -> session.execute(createStatement(landing)));
    // A cluster would run more pieces at once than the database allows.
    Batches rows = Batches.of(database.context().engine(), data);
    Receipt receipt =
        rows.isLocal() && sendsRows()
            ? database
                .endpoint()
                .retrying(() -> fillFromBatches(database, landing, rows))
            : fill(database, landing, checked(landing, data.dataset()));
    database.run(landing.subject(), session -> verify(session, landing, receipt));
    return receipt;
  }

  /** The rows of some attempts, with the target's names and types, as it can follow FROM. */
  final String source(Landing landing, List<Long> attempts) {
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < landing.columns().size(); i++) {
      SqlColumn column = landing.columns().get(i);
      values.add(value(column, Landing.column(i)) + " AS " + dialect.quote(column.name()));
    }
    return "(SELECT " + values + rowsOf(landing, attempts) + ") staged";
  }

  private String rowsOf(Landing landing, List<Long> attempts) {
    // No attempt is numbered -1, and a list cannot be empty.
    String list = attempts.stream().map(attempt -> ", " + attempt).collect(joining("", "-1", ""));
    return " FROM "
        + dialect.quote(landing.table())
        + " WHERE "
        + Landing.ATTEMPT
        + " IN ("
        + list
        + ")";
  }

  protected String createStatement(Landing landing) {
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < landing.columns().size(); i++) {
      String name = dialect.quote(landing.columns().get(i).name());
      columns.append(name).append(" AS ").append(Landing.column(i)).append(", ");
    }
    return "CREATE TABLE "
        + dialect.quote(landing.table())
        + " AS SELECT "
        + columns
        + "CAST(0 AS DECIMAL(19, 0)) AS "
        + Landing.ATTEMPT
        + " FROM "
        + dialect.quote(landing.target())
        + " WHERE 1 = 0";
  }

  /** Turns a landed value into one of the target column's type. */
  protected String value(SqlColumn column, String landed) {
    return landed;
  }

  /** The condition under which {@link #value} would change a landed value, if there is one. */
  protected Optional<String> loss(SqlColumn column, String landed) {
    return Optional.empty();
  }

  /**
   * Has each task {@link #send} its rows.
   *
   * @param rows each has one place more than the target has columns, for the attempt
   */
  protected Receipt fill(Database database, Landing landing, JavaRDD<@Nullable Object[]> rows)
      throws IOException {
    Endpoint endpoint = database.endpoint();
    // Plain numbers, as the session may use Kryo, which cannot rebuild an immutable list.
    JavaRDD<long[]> tasks =
        rows.coalesce(Math.min(database.setting(JdbcOptions.CONCURRENCY), MOST_TASKS))
            .mapPartitions(part -> List.of(sendTask(endpoint, landing, part)).iterator());
    List<long[]> done = endpoint.retrying(tasks::collect);
    return Receipt.of(
        done.stream().map(task -> task[0]).collect(toList()),
        done.stream().mapToLong(task -> task[1]).sum());
  }

  /** Returns the number of this task's attempt, and how many rows it sent. */
  private long[] sendTask(Endpoint endpoint, Landing landing, Iterator<@Nullable Object[]> part) {
    long attempt = TaskContext.get().taskAttemptId();
    if (!part.hasNext()) {
      return new long[] {attempt, 0};
    }
    try (Session session = endpoint.open()) {
      return new long[] {attempt, sendPart(session, landing, attempt, part)};
    } catch (SQLException error) {
      throw endpoint.explain(landing.subject(), error);
    }
  }

  /** Whether {@link #send} is how rows arrive, so that it can be called without Spark too. */
  protected boolean sendsRows() {
    return true;
  }

  /**
   * Sends the pieces from this machine's threads. Starting Spark would take longer than most loads.
   * Threads run each piece once, so all pieces are one attempt, however many there are.
   */
  private Receipt fillFromBatches(Database database, Landing landing, Batches data)
      throws IOException {
    long attempt = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
    Semaphore sessions = new Semaphore(database.setting(JdbcOptions.CONCURRENCY));
    Batches.SplitWork<Long> work =
        (piece, batches, storage) -> {
          BatchRows rows = new BatchRows(batches, landing);
          if (!rows.hasNext()) {
            return 0L;
          }
          sessions.acquireUninterruptibly();
          try {
            return database.use(
                landing.subject(), session -> sendPart(session, landing, attempt, rows));
          } finally {
            sessions.release();
          }
        };
    long sent = data.map("Loading", work).stream().mapToLong(Long::longValue).sum();
    return Receipt.of(List.of(attempt), sent);
  }

  /** Returns how many rows it sent. */
  private long sendPart(
      Session session, Landing landing, long attempt, Iterator<@Nullable Object[]> part)
      throws SQLException {
    long[] sent = {0};
    Iterator<@Nullable Object[]> tagged =
        new Iterator<>() {
          @Override
          public boolean hasNext() {
            return part.hasNext();
          }

          @Override
          public @Nullable Object[] next() {
            @Nullable Object[] row = part.next();
            row[row.length - 1] = attempt;
            sent[0]++;
            return row;
          }
        };
    send(session, landing, tagged);
    return sent[0];
  }

  /** Inserts rows of booleans, numbers, texts, bytes and {@code java.time} values. */
  protected void send(Session session, Landing landing, Iterator<@Nullable Object[]> rows)
      throws SQLException {
    List<SqlColumn> columns = landing.columns();
    String sql =
        "INSERT INTO "
            + dialect.quote(landing.table())
            + " VALUES ("
            + "?, ".repeat(columns.size())
            + "?)";
    session.begin();
    try (PreparedStatement insert = session.connection().prepareStatement(sql)) {
      insert.setQueryTimeout(session.timeoutSeconds());
      for (long sent = 1; rows.hasNext(); sent++) {
        @Nullable Object[] row = rows.next();
        for (int i = 0; i < columns.size(); i++) {
          Object value = row[i];
          if (value == null) {
            insert.setNull(i + 1, columns.get(i).jdbcType());
          } else {
            insert.setObject(i + 1, parameter(columns.get(i), value));
          }
        }
        insert.setObject(row.length, row[columns.size()]);
        insert.addBatch();
        if (sent % ROWS_PER_BATCH == 0 || !rows.hasNext()) {
          insert.executeBatch();
        }
      }
    }
    session.commit();
  }

  /** A value as the driver is to be given it. */
  protected Object parameter(SqlColumn column, Object value) throws SQLException {
    return value;
  }

  static SQLException unfit(SqlColumn column) {
    return Fault.DATA.error(
        "column " + column.name() + " (" + column.typeName() + ") cannot hold every value");
  }

  private void verify(Session session, Landing landing, Receipt receipt) throws SQLException {
    String landed = rowsOf(landing, receipt.attempts());
    long found = session.number("SELECT " + dialect.countAll() + landed);
    if (found != receipt.rows()) {
      throw Fault.OTHER.error(receipt.rows() + " rows were sent, but " + found + " arrived");
    }
    for (int i = 0; i < landing.columns().size(); i++) {
      SqlColumn column = landing.columns().get(i);
      Optional<String> loss = loss(column, Landing.column(i));
      if (loss.isPresent()
          && session.number("SELECT " + dialect.countAll() + landed + " AND " + loss.get()) > 0) {
        throw unfit(column);
      }
    }
  }

  private static JavaRDD<@Nullable Object[]> checked(Landing landing, Dataset<Row> rows) {
    List<SqlColumn> columns = landing.columns();
    String[] names =
        IntStream.range(0, columns.size()).mapToObj(Landing::column).toArray(String[]::new);
    Column[] values = new Column[names.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i).valueType().toRow(functions.col(names[i]));
    }
    return rows.toDF(names).select(values).javaRDD().map(new RowCheck(landing));
  }
}
