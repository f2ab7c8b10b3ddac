package io.tablewright.jdbc;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.column.Excerpts;
import java.io.IOException;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.codec.binary.Hex;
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
  public final Receipt load(Database database, Landing landing, Data data) throws IOException {
    database.callOnce(landing.subject(), session -> session.execute(createStatement(landing)));
    Receipt receipt = fill(database, landing, data);
    database.run(landing.subject(), session -> verify(session, landing, receipt));
    return receipt;
  }

  /** The rows of some attempts, with the target's names and types, as it can follow FROM. */
  public final String source(Landing landing, List<Long> attempts) {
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
      columns
          .append(template(landing.columns().get(i)))
          .append(" AS ")
          .append(Landing.column(i))
          .append(", ");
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

  /** An expression over the target that has the type in which a column's values land. */
  public String template(SqlColumn column) {
    return dialect.quote(column.name());
  }

  /** Turns a landed value into one of the target column's type. */
  protected String value(SqlColumn column, String landed) {
    return landed;
  }

  /** The condition under which {@link #value} would change a landed value, if there is one. */
  protected Optional<String> loss(SqlColumn column, String landed) {
    return Optional.empty();
  }

  /** Has each task {@link #send} its rows. They have the columns of the landing table. */
  protected Receipt fill(Database database, Landing landing, Data data) throws IOException {
    Endpoint endpoint = database.endpoint();
    Batches rows = Batches.of(database.context().engine(), data);
    int tasks = Math.min(database.setting(JdbcOptions.CONCURRENCY), MOST_TASKS);
    List<long[]> done =
        endpoint.retrying(
            () ->
                rows.map(
                    "Loading",
                    tasks,
                    (task, batches, storage) -> sendTask(endpoint, landing, batches)));
    return Receipt.of(
        done.stream().map(task -> task[0]).collect(toList()),
        done.stream().mapToLong(task -> task[1]).sum());
  }

  /** Returns the number of this task's attempt, and how many rows it sent. */
  private long[] sendTask(Endpoint endpoint, Landing landing, BatchReader batches) {
    long attempt = ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
    BatchRows rows = new BatchRows(batches, landing, attempt);
    if (rows.hasNext()) {
      try (Session session = endpoint.open()) {
        send(session, landing, rows);
      } catch (SQLException error) {
        throw endpoint.explain(landing.subject(), named(error, landing));
      }
    }
    return new long[] {attempt, rows.taken()};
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

  public static SQLException unfit(SqlColumn column, Object value) {
    String text = value instanceof byte[] ? Hex.encodeHexString((byte[]) value) : value.toString();
    return Fault.DATA.error(unfit(column) + ", such as '" + Excerpts.of(text) + "'");
  }

  private static String unfit(SqlColumn column) {
    return "column "
        + column.name()
        + " ("
        + Objects.toString(column.strictType(), column.typeName())
        + ") cannot hold every value";
  }

  /** The error with the target's names for the columns that it quotes by their positions. */
  private static SQLException named(SQLException error, Landing landing) {
    String message = String.valueOf(error.getMessage());
    for (int i = 0; i < landing.columns().size(); i++) {
      for (String quote : List.of("'", "`")) {
        message =
            message.replace(
                quote + Landing.column(i) + quote, quote + landing.columns().get(i).name() + quote);
      }
    }
    return message.equals(error.getMessage())
        ? error
        : new SQLException(message, error.getSQLState(), error.getErrorCode());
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
        throw Fault.DATA.error(unfit(column));
      }
    }
  }
}
