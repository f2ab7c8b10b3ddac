package io.tablewright.synapse;

import io.tablewright.jdbc.Session;
import java.sql.SQLException;

/** What a session's user may do in all of the database. */
final class Grants {
  /** The catalog may show other users' permissions too. */
  private static final String OWN =
      "SELECT COUNT_BIG(*) FROM sys.database_permissions p"
          + " JOIN sys.database_principals g ON g.principal_id = p.grantee_principal_id"
          + " WHERE (g.name = USER_NAME() OR IS_MEMBER(g.name) = 1)";

  private final Session session;
  private final boolean serverEvaluates;

  /** As sysadmins are. It can be denied nothing, and counts as a member of no role. */
  private final boolean isDbo;

  /**
   * Asks who the user is.
   *
   * @param serverEvaluates whether the server has HAS_PERMS_BY_NAME, which pools lack
   */
  Grants(Session session, boolean serverEvaluates) throws SQLException {
    this.session = session;
    this.serverEvaluates = serverEvaluates;
    this.isDbo = "dbo".equals(session.texts("SELECT USER_NAME()").get(0));
  }

  boolean ownsDatabase() throws SQLException {
    return isDbo || isMember("db_owner");
  }

  /** Whether a permission is granted on the database, and denied on nothing in it. */
  boolean has(String permission) throws SQLException {
    return isDbo || (isGranted(permission) && !isDenied(permission));
  }

  /** Whether the catalog hides no table. */
  boolean seesAllTables() throws SQLException {
    if (has("VIEW DEFINITION")) {
      return true;
    }
    return (isGranted("SELECT") || isMember("db_datareader"))
        && !isMember("db_denydatareader")
        && !isDenied("SELECT")
        && !isDenied("VIEW DEFINITION");
  }

  private boolean isGranted(String permission) throws SQLException {
    if (serverEvaluates) {
      // This also knows of the server's grants, and of those to Entra groups.
      String name = TransactSql.literal(permission);
      return session.number("SELECT HAS_PERMS_BY_NAME(NULL, N'DATABASE', " + name + ")") == 1;
    }
    return isMember("db_owner") || isListed("p.class = 0 AND p.state IN ('G', 'W')", permission);
  }

  /** The classes are the database, objects and schemas. */
  private boolean isDenied(String permission) throws SQLException {
    return isListed("p.class IN (0, 1, 3) AND p.state = 'D'", permission);
  }

  private boolean isListed(String condition, String permission) throws SQLException {
    String names = "N'CONTROL', " + TransactSql.literal(permission);
    return session.number(OWN + " AND " + condition + " AND p.permission_name IN (" + names + ")")
        > 0;
  }

  private boolean isMember(String role) throws SQLException {
    return session.number("SELECT IS_MEMBER(" + TransactSql.literal(role) + ")") == 1;
  }
}
