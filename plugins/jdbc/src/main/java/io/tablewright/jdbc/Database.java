package io.tablewright.jdbc;

import io.tablewright.api.Context;
import io.tablewright.api.option.Option;
import io.tablewright.api.table.TableName;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/** One database of a connection, with the sessions that are open to it. Safe for threads. */
public final class Database implements AutoCloseable {
  private static final int CHECK_SECONDS = 10;

  private final String connection;
  private final Endpoint endpoint;
  private final Context context;

  private final Deque<Session> idle = new ConcurrentLinkedDeque<>();
  private volatile String name;
  private @Nullable Dialect dialect;

  /**
   * A database that is not connected yet.
   *
   * @param name its name, or empty to learn it from the server
   */
  public Database(String connection, String name, Endpoint endpoint, Context context) {
    this.connection = connection;
    this.name = name;
    this.endpoint = endpoint;
    this.context = context;
  }

  String name() {
    return name;
  }

  public TableName nameOf(@Nullable String schema, String table) {
    return new SqlName(connection, name, schema, table);
  }

  /** Stands for all of its tables. */
  TableName nameOfAll() {
    return TableName.of(connection, name, null, "*", null);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public Context context() {
    return context;
  }

  public <T> T setting(Option<T> option) {
    return endpoint.settings().get(option);
  }

  /** The first call connects. */
  public synchronized Dialect dialect() {
    if (dialect == null) {
      dialect = call(this, this::identify);
    }
    return dialect;
  }

  private Dialect identify(Session session) throws SQLException {
    if (name.isEmpty()) {
      name = Objects.toString(session.connection().getCatalog(), "");
    }
    return endpoint.vendor().dialect(session);
  }

  /** Does work that may be repeated, and repeats it after a transient error. */
  public <T> T call(Object subject, Session.Call<T> work) {
    return endpoint.retrying(() -> use(subject, work));
  }

  /** Like {@link #call}, for work that yields nothing. */
  public void run(Object subject, Session.Step work) {
    call(
        subject,
        session -> {
          work.on(session);
          return true;
        });
  }

  /** Does work that must not be repeated, on a session that has just been seen to be alive. */
  public <T> T callOnce(Object subject, Session.Call<T> work) {
    run(
        subject,
        session -> {
          if (!session.connection().isValid(CHECK_SECONDS)) {
            throw Fault.TRANSIENT.error("the connection was lost");
          }
        });
    return use(subject, work);
  }

  /** A session for the caller alone, until it calls {@link #giveBack} or closes it. */
  public Session borrow() throws SQLException {
    Session session = idle.poll();
    return session == null ? endpoint.open() : session;
  }

  /** Ends a session's transaction, and keeps the session for the next caller. */
  public void giveBack(Session session) {
    try {
      if (!session.isIdle()) {
        session.rollback();
      }
      idle.push(session);
    } catch (SQLException broken) {
      session.close();
    }
  }

  /** Does work once, on any session. */
  <T> T use(Object subject, Session.Call<T> work) {
    Session session = idle.poll();
    boolean reusable = false;
    try {
      session = session == null ? endpoint.open() : session;
      T result = work.on(session);
      reusable = session.isIdle();
      return result;
    } catch (SQLException error) {
      SqlFailure failure = endpoint.explain(subject, error);
      if (failure.fault() == Fault.TRANSIENT) {
        // What broke this connection has probably broken the others.
        close();
      }
      throw failure;
    } finally {
      if (session != null && reusable) {
        idle.push(session);
      } else if (session != null) {
        session.close();
      }
    }
  }

  @Override
  public void close() {
    for (Session session = idle.poll(); session != null; session = idle.poll()) {
      session.close();
    }
  }

  @Override
  public String toString() {
    return name.isEmpty() ? connection : connection + ":" + name;
  }
}
