package io.tablewright.jdbc;

import io.tablewright.api.Status;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTimeoutException;
import java.sql.SQLTransientException;
import java.util.EnumSet;
import javax.net.ssl.SSLHandshakeException;

/** What a database's error means: whether to try again, and what the user can do. */
public enum Fault {
  TRANSIENT(Status.FAILED, "Run the command again later, or raise retries"),
  UNREACHABLE(Status.FAILED, "Check that the server runs, the URL's host and port, and firewalls"),
  UNTRUSTED(
      Status.INVALID,
      "Check the host name, and add the issuer of the server's certificate to Java's trust store"),
  PAUSED(Status.FAILED, "Resume the pool, then run the command again"),
  SETTINGS(Status.INVALID, "Check the connection's settings"),
  LOGIN(
      Status.INVALID,
      "Check the connection's credentials, that the database exists, and that the login is a user"
          + " in it"),
  PERMISSION(Status.INVALID, "Grant the login what docs/sql-databases.md lists for this command"),
  TIMEOUT(Status.FAILED, "Raise the connection's query-timeout, or look for what locks the table"),
  DATA(Status.REFUSED, "Correct the rows"),
  ENGINE(Status.INVALID, "Convert it first, with ALTER TABLE ... ENGINE = InnoDB"),
  OTHER(Status.FAILED, "Look the error up in the database's manual");

  private final Status status;
  private final String remedy;

  Fault(Status status, String remedy) {
    this.status = status;
    this.remedy = remedy;
  }

  /** Goes by what all drivers share: exception types, and the standard's SQLSTATE classes. */
  public static Fault ofStandard(SQLException error) {
    for (Throwable cause = error; cause != null; cause = cause.getCause()) {
      if (cause instanceof Diagnosed) {
        return ((Diagnosed) cause).fault;
      }
      if (cause instanceof ConnectException || cause instanceof UnknownHostException) {
        return UNREACHABLE;
      }
      if (cause instanceof SSLHandshakeException) {
        return UNTRUSTED;
      }
    }
    if (error instanceof SQLTimeoutException) {
      return TIMEOUT;
    }
    String state = String.valueOf(error.getSQLState());
    if (error instanceof SQLTransientException
        || error instanceof SQLRecoverableException
        || state.matches("(08|40).*")) {
      return TRANSIENT;
    }
    if (state.startsWith("28")) {
      return LOGIN;
    }
    if (state.equals("42501")) {
      return PERMISSION;
    }
    return state.matches("2[23].*") ? DATA : OTHER;
  }

  /** An error of this kind that the connector has found itself. */
  public SQLException error(String cause) {
    return new Diagnosed(this, cause);
  }

  /** Whether every other table of the database would fail the same way. */
  public boolean concernsDatabase() {
    return !EnumSet.of(PERMISSION, TIMEOUT, DATA, ENGINE, OTHER, TRANSIENT).contains(this);
  }

  Status status() {
    return status;
  }

  String remedy() {
    return remedy;
  }

  private static final class Diagnosed extends SQLException {
    private static final long serialVersionUID = 1;

    private final Fault fault;

    Diagnosed(Fault fault, String cause) {
      super(cause);
      this.fault = fault;
    }
  }
}
