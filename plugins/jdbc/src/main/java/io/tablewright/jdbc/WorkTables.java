package io.tablewright.jdbc;

import static java.util.stream.Collectors.toList;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The tables that Tablewright keeps for one target. They are in a schema of their own, so that a
 * grant on the target's schema does not open its backups.
 */
public final class WorkTables {
  private static final String PREFIX = "tablewright_";
  private static final int KEY_DIGITS = 16;

  public static final String APPEND = "append";
  public static final String LOAD = "load";
  static final String BACKUP = "backup";

  /** Starts the role of a table that holds someone else's write, and is never dropped. */
  public static final String KEPT = "kept";

  private final Database database;
  private final Relation target;
  private final String subject;
  private final String key;

  public WorkTables(Database database, Relation target, String subject) {
    this.database = database;
    this.target = target;
    this.subject = subject;
    String identity = Objects.toString(target.schema(), "") + "\0" + target.name();
    this.key = digest(identity);
  }

  private static String digest(String text) {
    return DigestUtils.sha256Hex(text).substring(0, KEY_DIGITS);
  }

  /** Whether a table is one of Tablewright's own. */
  static boolean holds(Database database, Relation table) {
    return table.name().startsWith(PREFIX)
        && (table.schema() == null
            || database.setting(JdbcOptions.WORK_SCHEMA).equalsIgnoreCase(table.schema()));
  }

  public Database database() {
    return database;
  }

  public Relation target() {
    return target;
  }

  /** The target, in messages. */
  public String subject() {
    return subject;
  }

  /** Stands for the target in names, which are too short to hold its own. */
  public String key() {
    return key;
  }

  /** Stands for the target in the leases of its appends, which those of its exchanges ignore. */
  String appendKey() {
    return digest(key + APPEND);
  }

  /** A work table, as a user would write it in a command. */
  public String reference(Relation table) {
    return database.nameOf(table.schema(), table.name()).reference();
  }

  public Relation control() {
    return named(PREFIX + "control");
  }

  /** The table of all targets' records of loads. */
  public Relation records() {
    return named(PREFIX + "records");
  }

  /** The table that plays a role in an exchange. A role has letters and digits only. */
  public Relation table(String role, String exchange) {
    return named(PREFIX + role + "_" + key + "_" + exchange);
  }

  public Relation backup(String exchange) {
    return table(BACKUP, exchange);
  }

  /** The tables that exist for the target in some roles, each with its exchange. */
  public Map<Relation, String> tables(Session session, String rolePattern) throws SQLException {
    Pattern name = Pattern.compile(PREFIX + "(?:" + rolePattern + ")_" + key + "_(\\p{XDigit}+)");
    Map<Relation, String> found = new HashMap<>();
    for (Relation table : own(session)) {
      Matcher parts = name.matcher(table.name());
      if (parts.matches()) {
        found.put(table, parts.group(1));
      }
    }
    return found;
  }

  public boolean hasBackup(Session session, String exchange) throws SQLException {
    return tables(session, BACKUP).containsValue(exchange);
  }

  public void drop(Session session, Relation table) throws SQLException {
    session.execute("DROP TABLE " + database.dialect().quote(table));
  }

  public boolean exists(Session session) throws SQLException {
    return has(session, control());
  }

  public boolean has(Session session, Relation work) throws SQLException {
    return own(session).stream().anyMatch(table -> table.name().equals(work.name()));
  }

  /** Makes the schema and the control table, unless they exist. Other runs may be doing so too. */
  public void create(Session session, WritingCalls writing) throws SQLException {
    if (exists(session)) {
      return;
    }
    String schema = control().schema();
    SQLException noSchema = null;
    try {
      if (schema != null) {
        session.execute("CREATE SCHEMA " + database.dialect().quote(schema));
      }
    } catch (SQLException existsOrDenied) {
      noSchema = existsOrDenied;
    }
    try {
      session.execute(writing.createSmall(control(), ControlTable.COLUMNS));
    } catch (SQLException error) {
      if (!exists(session)) {
        Vendor vendor = database.endpoint().vendor();
        throw noSchema != null && vendor.diagnose(noSchema) == Fault.PERMISSION
            ? Fault.PERMISSION.error("the login cannot make tables in the work schema " + schema)
            : error;
      }
    }
  }

  private List<Relation> own(Session session) throws SQLException {
    return database.dialect().list(session).relations().keySet().stream()
        .filter(table -> holds(database, table))
        .collect(toList());
  }

  private Relation named(String name) {
    return Relation.of(
        target.schema() == null ? null : database.setting(JdbcOptions.WORK_SCHEMA), name);
  }
}
