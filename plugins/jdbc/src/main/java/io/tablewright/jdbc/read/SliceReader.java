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
import io.tablewright.jdbc.RowFetch;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.support.batch.BatchFiller;
import java.sql.SQLException;
import java.util.List;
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
  private final String source;
  private final List<SqlColumn> columns;

  SliceReader(
      Database database,
      String subject,
      List<String> snapshot,
      String source,
      List<SqlColumn> columns) {
    this.database = database;
    this.endpoint = database.endpoint();
    this.dialect = database.dialect();
    this.subject = subject;
    this.snapshot = snapshot;
    this.source = source;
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
      return new Cursor(session, dialect.read(session, columns, source));
    } catch (SQLException error) {
      if (session != null) {
        session.close();
      }
      throw endpoint.explain(subject, error);
    }
  }

  private final class Cursor extends BatchFiller {
    private final Session session;
    private final RowFetch result;
    private boolean hasMore = true;
    private boolean isGivenBack;

    Cursor(Session session, RowFetch result) {
      super(SqlColumn.schemaOf(columns));
      this.session = session;
      this.result = result;
    }

    @Override
    protected void fill(Batch batch) {
      try {
        while (hasMore && !batch.isFull()) {
          hasMore = result.next();
          for (int i = 0; i < batch.width() && hasMore; i++) {
            add(i, batch.column(i));
          }
        }

      } catch (SQLException error) {
        throw endpoint.explain(subject, error);
      }
    }

    private void add(int i, Vector column) throws SQLException {
      try {
        result.add(i, column);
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
              + columns.get(i).sparkType().simpleString()
              + " cannot hold exactly",
          "Pass --as-text " + name + " to read it as text");
    }

    @Override
    public void close() {
      if (hasMore) {
        try (session) {
          result.abandon();
        } catch (SQLException error) {
          throw endpoint.explain(subject, error);
        }
      } else if (database == null) {
        session.close();
      } else if (!isGivenBack) {
        isGivenBack = true;
        database.giveBack(session);
      }
    }
  }
}
