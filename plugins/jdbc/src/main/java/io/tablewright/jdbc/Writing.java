package io.tablewright.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The statements behind appending and replacing, in standard SQL. A dialect overrides those that
 * its database does otherwise. A {@code source} is whatever can follow {@code FROM}.
 */
public class Writing {
  private final Dialect dialect;

  protected Writing(Dialect dialect) {
    this.dialect = dialect;
  }

  protected final Dialect dialect() {
    return dialect;
  }

  protected Loader loader() {
    return new Loader(dialect);
  }

  /** How the staged rows take the place of the live ones. */
  protected Swap swap(SwapPlan plan) {
    return new TransactionalSwap(plan, this, Optional.empty());
  }

  /** Whether the {@link #swap} is one transaction, so that it never shows in part. */
  protected boolean exchangesAtOnce() {
    return true;
  }

  /** Refuses a table that a rollback would not restore, in a database that has such tables. */
  protected void requireTransactions(Session session, Relation table) throws SQLException {}

  /** Refuses, before the rows are loaded, an append that could not be finished. */
  protected void requireAppendable(Session session, List<SqlColumn> columns) throws SQLException {}

  /** Why the table's rows cannot be replaced without touching or losing anything else. */
  protected List<String> obstacles(Session session, Relation table) throws SQLException {
    Connection connection = session.connection();
    Set<String> obstacles = new TreeSet<>();
    try (ResultSet key =
        connection
            .getMetaData()
            .getExportedKeys(connection.getCatalog(), table.schema(), table.name())) {
      while (key.next()) {
        Relation other = Relation.of(key.getString("FKTABLE_SCHEM"), key.getString("FKTABLE_NAME"));
        if (!other.equals(table)
            || !Objects.equals(key.getString("FKTABLE_CAT"), key.getString("PKTABLE_CAT"))) {
          obstacles.add("a foreign key of " + other.name() + " refers to it");
        }
      }
    }
    try {
      session
          .texts(
              "SELECT trigger_name FROM information_schema.triggers WHERE event_object_schema = ?"
                  + " AND event_object_table = ? AND event_manipulation <> 'SELECT'",
              Objects.toString(table.schema(), connection.getCatalog()),
              table.name())
          .forEach(trigger -> obstacles.add("it has the trigger " + trigger));
    } catch (SQLException unsupported) {
      if (Fault.ofStandard(unsupported) != Fault.OTHER) {
        throw unsupported;
      }
      obstacles.add("without information_schema.triggers, it is not known whether it has triggers");
    }
    return List.copyOf(obstacles);
  }

  /** The statement that makes a small table. Its {@code VARCHAR} columns take any character. */
  protected String createSmall(Relation table, String columns) {
    return "CREATE TABLE " + dialect.quote(table) + " (" + columns + ")";
  }

  /** The statement that makes a table of another's rows. A star would leave hidden columns out. */
  protected String createCopy(Relation copy, Relation table, List<SqlColumn> columns) {
    return "CREATE TABLE "
        + dialect.quote(copy)
        + " AS SELECT "
        + dialect.quote(columns)
        + " FROM "
        + dialect.quote(table);
  }

  /** Whether a table has the rows of a checksum that this run or an earlier one recorded. */
  public boolean matches(
      Session session, Relation table, List<SqlColumn> columns, Checksum recorded)
      throws SQLException {
    return checksum(session, dialect.quote(table), columns).equals(recorded);
  }

  /** There is no standard hash function, so this reads the rows. */
  public Checksum checksum(Session session, String source, List<SqlColumn> columns)
      throws SQLException {
    MessageDigest digest = DigestUtils.getSha256Digest();
    long rows = 0;
    long sum = 0;
    try (ResultSet row = session.stream("SELECT " + dialect.quote(columns) + " FROM " + source)) {
      for (; row.next(); rows++) {
        for (int i = 1; i <= columns.size(); i++) {
          byte[] bytes = bytes(row, i, columns.get(i - 1));
          digest.update(
              ByteBuffer.allocate(Integer.BYTES).putInt(row.wasNull() ? -1 : bytes.length).array());
          digest.update(bytes);
        }
        sum += ByteBuffer.wrap(digest.digest()).getLong();
      }
    }
    return Checksum.of(rows, BigInteger.valueOf(sum));
  }

  private static byte[] bytes(ResultSet row, int i, SqlColumn column) throws SQLException {
    return column.valueType() == ValueType.BINARY
        ? Objects.requireNonNullElse(row.getBytes(i), new byte[0])
        : Objects.toString(row.getString(i), "").getBytes(UTF_8);
  }

  /**
   * Keeps other writers off the table until the transaction ends. The standard can lock only the
   * rows there are, by an update that changes nothing; new rows show in the count of the deleted.
   */
  protected void lock(Session session, Relation table, List<SqlColumn> columns)
      throws SQLException {
    Optional<String> column =
        columns.stream()
            .filter(each -> each.origin() == SqlColumn.Origin.WRITER)
            .map(each -> dialect.quote(each.name()))
            .findFirst();
    if (column.isPresent()) {
      session.execute(
          "UPDATE " + dialect.quote(table) + " SET " + column.get() + " = " + column.get());
    }
  }

  /** Keeps the table from issuing a source's identity values, where inserting them does not. */
  protected void reserveIdentity(
      Session session, Relation table, List<SqlColumn> columns, String source)
      throws SQLException {}

  /** Runs a transaction that may give values to the table's identity column. */
  protected <T> T keepingIdentity(
      Session session, Relation table, List<SqlColumn> columns, Session.Call<T> transaction)
      throws SQLException {
    return transaction.on(session);
  }

  /** Inserts a source's rows, with their identity values. */
  protected void insert(Session session, Relation table, List<SqlColumn> columns, String source)
      throws SQLException {
    String names = dialect.quote(columns);
    session.execute(
        "INSERT INTO "
            + dialect.quote(table)
            + " ("
            + names
            + ") SELECT "
            + names
            + " FROM "
            + source);
  }

  /**
   * The statement that gives some columns the values of a source, whose alias is {@code staged}.
   *
   * @param on the condition under which a row of the source meets one of the table, {@code live}
   */
  protected String update(Relation table, List<SqlColumn> columns, String source, String on) {
    return "MERGE INTO "
        + dialect.quote(table)
        + " live USING "
        + source
        + " ON ("
        + on
        + ") WHEN MATCHED THEN UPDATE SET "
        + equalities("", columns, ", ");
  }

  /** Such as {@code a = staged.a, b = staged.b}. */
  protected final String equalities(String alias, List<SqlColumn> columns, String separator) {
    return columns.stream()
        .map(column -> dialect.quote(column.name()))
        .map(name -> alias + name + " = staged." + name)
        .collect(joining(separator));
  }

  protected void updateStatistics(Session session, Relation table) throws SQLException {}
}
