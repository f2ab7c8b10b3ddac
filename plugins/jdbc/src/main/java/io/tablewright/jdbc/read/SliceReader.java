package io.tablewright.jdbc.read;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Endpoint;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.ValueType;
import io.tablewright.support.batch.BatchFiller;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table that meet one condition, over a connection that nothing else uses meanwhile.
 */
final class SliceReader implements Split {
  private static final long serialVersionUID = 1;

  /** Null on an executor, which makes its own connections. */
  private final transient @Nullable Database database;

  private final Endpoint endpoint;
  private final Dialect dialect;
  private final String subject;
  private final List<String> snapshot;
  private final String select;
  private final List<SqlColumn> columns;

  SliceReader(
      Database database,
      String subject,
      List<String> snapshot,
      String select,
      List<SqlColumn> columns) {
    this.database = database;
    this.endpoint = database.endpoint();
    this.dialect = database.dialect();
    this.subject = subject;
    this.snapshot = snapshot;
    this.select = select;
    this.columns = columns;
  }

  @Override
  public BatchReader open(Storage storage) {
    Session session = null;
    try {
      session = database == null ? endpoint.open() : database.borrow();
      if (!snapshot.isEmpty()) {
        session.begin();
      }
      for (String statement : snapshot) {
        session.execute(statement);
      }
      return new Cursor(session, session.stream(select));
    } catch (SQLException error) {
      if (session != null) {
        session.close();
      }
      throw endpoint.explain(subject, error);
    }
  }

  private final class Cursor extends BatchFiller {
    private final ValueType[] valueTypes =
        columns.stream().map(SqlColumn::valueType).toArray(ValueType[]::new);
    private final DataType[] sparkTypes =
        columns.stream().map(SqlColumn::sparkType).toArray(DataType[]::new);
    private final Session session;
    private final ResultSet result;
    private boolean hasMore = true;
    private boolean isGivenBack;

    Cursor(Session session, ResultSet result) {
      super(SqlColumn.schemaOf(columns));
      this.session = session;
      this.result = result;
    }

    @Override
    protected void fill(Batch batch) {
      try {
        while (hasMore && !batch.isFull()) {
          hasMore = result.next();
          for (int i = 0; i < valueTypes.length && hasMore; i++) {
            add(i, batch.column(i));
          }
        }
        if (!hasMore) {
          result.close();
        }
      } catch (SQLException error) {
        throw endpoint.explain(subject, error);
      }
    }

    private void add(int i, Vector column) throws SQLException {
      try {
        Object value = dialect.fetch(result, i + 1, valueTypes[i]);
        if (value == null) {
          column.addNull();
        } else {
          valueTypes[i].add(value, sparkTypes[i], column);
        }
      } catch (ArithmeticException inexact) {
        throw unfit(i);
      } catch (SQLException error) {
        if (endpoint.vendor().diagnose(error) == Fault.DATA) {
          throw unfit(i);
        }
        throw error;
      }
    }

    private TablewrightException unfit(int i) {
      String name = columns.get(i).name();
      return TablewrightException.invalid(
          subject,
          "column "
              + name
              + " has a value that Spark's "
              + sparkTypes[i].simpleString()
              + " cannot hold exactly",
          "Pass --as-text " + name + " to read it as text");
    }

    @Override
    public void close() {
      if (database == null || hasMore) {
        session.close();
      } else if (!isGivenBack) {
        isGivenBack = true;
        database.giveBack(session);
      }
    }
  }
}
