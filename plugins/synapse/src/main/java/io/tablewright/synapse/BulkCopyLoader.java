package io.tablewright.synapse;

import com.microsoft.sqlserver.jdbc.ISQLServerBulkData;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import com.microsoft.sqlserver.jdbc.SQLServerBulkCopyOptions;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Landing;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Loads by bulk copy, from each Spark task. */
class BulkCopyLoader extends Loader {
  private static final long serialVersionUID = 1;

  /** Each batch is a transaction, and a pool limits their size. */
  private static final int ROWS_PER_BATCH = 1_000_000;

  private final String storage;

  BulkCopyLoader(Dialect dialect, String storage) {
    super(dialect);
    this.storage = storage;
  }

  @Override
  protected final String createStatement(Landing landing) {
    StringBuilder columns = new StringBuilder();
    for (int i = 0; i < landing.columns().size(); i++) {
      SqlColumn column = landing.columns().get(i);
      columns.append(Landing.column(i)).append(' ');
      columns.append(LandedType.of(column).declaration(column)).append(" NULL, ");
    }
    return "CREATE TABLE "
        + dialect().quote(landing.table())
        + " ("
        + columns
        + Landing.ATTEMPT
        + " bigint NULL)"
        + storage;
  }

  @Override
  protected final String value(SqlColumn column, String landed) {
    String value = landed;
    if (column.collation() != null) {
      // The collation decides the code page that a cast to varchar goes through.
      value = landed + " COLLATE " + column.collation();
    } else if (isCoarseTime(column)) {
      value = exactTime(landed);
    }
    return "CAST(" + value + " AS " + column.typeName() + ")";
  }

  /** A cast turns a character outside the code page into another, rounds times and pads bytes. */
  @Override
  protected final Optional<String> loss(SqlColumn column, String landed) {
    String stored = value(column, landed);
    if (column.typeName().matches("(var)?char.*|text")) {
      return Optional.of(
          "CAST(" + stored + " AS nvarchar(max)) COLLATE Latin1_General_BIN2 <> " + landed);
    }
    if (isCoarseTime(column)) {
      return Optional.of("CAST(" + stored + " AS datetime2(3)) <> " + exactTime(landed));
    }
    return column.typeName().startsWith("binary")
        ? Optional.of("DATALENGTH(" + landed + ") <> " + column.precision())
        : Optional.empty();
  }

  private static boolean isCoarseTime(SqlColumn column) {
    return column.typeName().endsWith("datetime");
  }

  private static String exactTime(String landed) {
    return "CAST(" + landed + " AS datetime2(7))";
  }

  @Override
  protected final void send(Session session, Landing landing, Iterator<@Nullable Object[]> rows)
      throws SQLException {
    SQLServerBulkCopyOptions options = new SQLServerBulkCopyOptions();
    // The driver's timer would run through the whole load, also while the rows are being made.
    options.setBulkCopyTimeout(0);
    options.setBatchSize(ROWS_PER_BATCH);
    options.setKeepNulls(true);
    Connection connection = session.connection();
    int usualWait = connection.getNetworkTimeout();
    connection.setNetworkTimeout(
        Runnable::run, (int) TimeUnit.SECONDS.toMillis(session.timeoutSeconds()));
    try (SQLServerBulkCopy copy = new SQLServerBulkCopy(connection)) {
      copy.setBulkCopyOptions(options);
      copy.setDestinationTableName(dialect().quote(landing.table()));
      copy.writeToServer(new Rows(landing.columns(), rows));
    } catch (SQLException error) {
      throw ExceptionUtils.indexOfType(error, SocketTimeoutException.class) < 0
          ? error
          : Fault.TIMEOUT.error("the server did not confirm a batch of rows in time");
    }
    connection.setNetworkTimeout(Runnable::run, usualWait);
  }

  /** The driver's view of a task's rows. Its columns are numbered from 1. */
  private static final class Rows implements ISQLServerBulkData {
    private static final long serialVersionUID = 1;

    private final List<SqlColumn> columns;
    private final transient Iterator<@Nullable Object[]> rows;
    private @Nullable Object[] current = {};

    Rows(List<SqlColumn> columns, Iterator<@Nullable Object[]> rows) {
      this.columns = columns;
      this.rows = rows;
    }

    @Override
    public Set<Integer> getColumnOrdinals() {
      return IntStream.rangeClosed(1, columns.size() + 1)
          .boxed()
          .collect(Collectors.toCollection(TreeSet::new));
    }

    @Override
    public String getColumnName(int number) {
      return number > columns.size() ? Landing.ATTEMPT : Landing.column(number - 1);
    }

    @Override
    public int getColumnType(int number) {
      return type(number).jdbcType();
    }

    @Override
    public int getPrecision(int number) {
      LandedType type = type(number);
      boolean hasLength = type == LandedType.NVARCHAR || type == LandedType.VARBINARY;
      return hasLength ? type.length(columns.get(number - 1)) : 0;
    }

    @Override
    public int getScale(int number) {
      return 0;
    }

    @Override
    public boolean next() {
      boolean hasRow = rows.hasNext();
      if (hasRow) {
        current = LandedType.convert(rows.next());
      }
      return hasRow;
    }

    @Override
    public @Nullable Object[] getRowData() {
      return current;
    }

    private LandedType type(int number) {
      return number > columns.size() ? LandedType.BIGINT : LandedType.of(columns.get(number - 1));
    }
  }
}
