package io.tablewright.synapse.standin;

import io.tablewright.testing.Shell;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;

/** Runs one session's statements, by the rules of the server's edition. */
final class Interpreter implements AutoCloseable {
  private static final String TABLE = "(" + Script.TABLE + ")";

  private final StandIn server;
  private final Catalog catalog;
  private final Connection h2;
  private Definition bulkTarget;
  private Definition identityInsert;

  Interpreter(StandIn server, Catalog catalog) throws SQLException {
    this.server = server;
    this.catalog = catalog;
    this.h2 = catalog.connect();
  }

  /** An error ends a batch, and comes after the counts of the statements before it. */
  Reply run(String batch, List<Object> parameters) throws Exception {
    List<String> statements = new Script(batch).statements();
    Reply earlier = new Reply();
    try {
      for (String sql : statements.subList(0, statements.size() - 1)) {
        runOne(sql, parameters);
        earlier.done(Reply.MORE | Reply.COUNTED, Reply.UPDATE, 0);
      }
      return earlier.then(runOne(statements.get(statements.size() - 1), parameters));
    } catch (ServerError error) {
      if (error.number == ServerError.SILENCE) {
        throw error;
      }
      if (error.number == ServerError.ENDED_IN_TRIGGER) {
        h2.rollback();
        earlier.done(Reply.MORE | Reply.COUNTED, Reply.UPDATE, 1);
      }
      return earlier.error(error);
    }
  }

  private Reply runOne(String sql, List<Object> parameters) throws Exception {
    server.receive(sql);
    try {
      Script script = new Script(sql);
      enforce(script);
      Reply reply =
          control(script) || define(script)
              ? new Reply().done(0, 0, 0)
              : execute(script, parameters);
      server.apply(sql, true);
      return reply;
    } catch (SQLException error) {
      throw translate(error);
    }
  }

  Reply load(List<List<Object>> rows) throws Exception {
    insert(bulkTarget, rows);
    server.apply("BULK ROWS", true);
    return new Reply().changed(rows.size());
  }

  private void enforce(Script script) throws SQLException {
    boolean isPool = server.edition == StandIn.DEDICATED;
    if (isPool && script.match("USE .*") != null) {
      throw new ServerError(40508, "USE statement is not supported to switch between databases.");
    }
    if (isPool && script.match(".*" + Script.NAME + "\\." + Script.TABLE + ".*") != null) {
      throw new ServerError(103010, "Queries across databases are not supported.");
    }
    if (isPool
        && !h2.getAutoCommit()
        && script.match("(CREATE|ALTER|DROP|TRUNCATE|RENAME) .*") != null) {
      throw new ServerError(111212, "Operation cannot be performed within a transaction.");
    }
    if (!isPool
        && script.match(".*(pdw_|DISTRIBUTION|TRUNCATE_TARGET|COPY INTO|RENAME OBJECT).*")
            != null) {
      throw new ServerError(102, "Only a dedicated pool knows this syntax.");
    }
    if (server.edition != StandIn.SQL_SERVER
        && script.match(".*(HAS_PERMS_BY_NAME|generated_always_type).*") != null) {
      throw new ServerError(103010, "Microsoft does not document this for pools.");
    }
    if (isPool && script.match("DBCC CHECKIDENT.*") != null && !server.ownsDatabase()) {
      throw new ServerError(6004, "User does not have permission to perform this action.");
    }
    if (server.edition == StandIn.SERVERLESS
        && script.match("(INSERT|UPDATE|DELETE|CREATE TABLE|set implicit_transactions on).*")
            != null) {
      throw new ServerError(15868, "A serverless pool does not support this statement.");
    }
  }

  /** Statements about the session. */
  private boolean control(Script script) throws SQLException {
    Matcher m;
    if ((m = script.match("set implicit_transactions (on|off).*")) != null) {
      h2.setAutoCommit(m.group(1).equals("off"));
    } else if (script.match("IF @@TRANCOUNT > 0 COMMIT TRAN") != null) {
      h2.commit();
    } else if (script.match("IF @@TRANCOUNT > 0 ROLLBACK TRAN") != null) {
      h2.rollback();
    } else if ((m = script.match("SET IDENTITY_INSERT " + TABLE + " (ON|OFF)")) != null) {
      identityInsert = m.group(2).equals("ON") ? table(script, m.group(1)) : null;
    } else if ((m = script.match("INSERT BULK " + TABLE + ".*")) != null) {
      bulkTarget = table(script, m.group(1));
    } else {
      return script.match("UPDATE STATISTICS " + TABLE) != null;
    }
    return true;
  }

  /** Statements that H2 lacks, or that the catalog views have to follow. */
  private boolean define(Script script) throws SQLException {
    Matcher m;
    if ((m =
            script.match("CREATE (EXTERNAL )?TABLE " + TABLE + " \\((.*?)\\)(?: WITH \\((.*)\\))?"))
        != null) {
      catalog.create(
          new Definition(script, m.group(2), m.group(3), m.group(4), m.group(1) != null));
    } else if ((m =
            script.match(
                "CREATE TABLE "
                    + TABLE
                    + " WITH \\((DISTRIBUTION.*)\\) AS SELECT \\* FROM "
                    + TABLE))
        != null) {
      catalog.copy(
          table(script, m.group(3)), script.original(m.group(1)), script.original(m.group(2)));
    } else if ((m = script.match("SELECT .* INTO " + TABLE + " FROM " + TABLE)) != null) {
      catalog.copy(table(script, m.group(2)), script.original(m.group(1)), "HEAP");
    } else if ((m = script.match("CREATE INDEX \\S+ ON " + TABLE + " \\((.*)\\)")) != null) {
      catalog.index(table(script, m.group(1)), "", script, m.group(2));
    } else if ((m =
            script.match(
                "ALTER TABLE "
                    + TABLE
                    + " ADD CONSTRAINT \\S+ (PRIMARY KEY NONCLUSTERED|UNIQUE) \\((.*)\\) NOT ENFORCED"))
        != null) {
      catalog.index(table(script, m.group(1)), m.group(2), script, m.group(3));
    } else if ((m = script.match("DROP TABLE " + TABLE)) != null) {
      catalog.drop(table(script, m.group(1)));
    } else if ((m =
            script.match(
                "ALTER TABLE "
                    + TABLE
                    + " SWITCH(?: PARTITION (\\d+))? TO "
                    + TABLE
                    + "(?: PARTITION \\2)?( WITH \\(TRUNCATE_TARGET = ON\\))?"))
        != null) {
      catalog.switchRows(
          table(script, m.group(1)), table(script, m.group(3)), m.group(2), m.group(4) != null);
    } else if ((m = script.match("RENAME OBJECT " + TABLE + " TO (" + Script.NAME + ")")) != null) {
      catalog.rename(table(script, m.group(1)), script.original(m.group(2)));
    } else if ((m = script.match("DBCC CHECKIDENT \\((\\S+), RESEED, (-?\\d+)\\) WITH NO_INFOMSGS"))
        != null) {
      catalog.reseed(catalog.table(script.plain(m.group(1))), Long.parseLong(m.group(2)));
    } else if ((m =
            script.match(
                "COPY INTO "
                    + TABLE
                    + " FROM (\\S+) WITH \\(FILE_TYPE = \\S+(, CREDENTIAL = \\(IDENTITY = \\S+\\))?\\)"))
        != null) {
      copyInto(table(script, m.group(1)), script.plain(m.group(2)));
    } else {
      return false;
    }
    return true;
  }

  private Reply execute(Script script, List<Object> parameters) throws SQLException {
    Matcher m = script.match("sp_executesql (\\S+)");
    if (m != null) {
      // The driver asks for a bulk copy's columns.
      String query = script.plain(m.group(1)).replace("SET FMTONLY ON", "") + " WHERE 1 = 0";
      return execute(new Script(query), parameters);
    }
    if ((m = script.match("INSERT INTO " + TABLE + " \\((.*?)\\).*")) != null) {
      Definition table = table(script, m.group(1));
      if (table != identityInsert
          && table.identity != null
          && script.original(m.group(2)).contains(table.identity)) {
        throw new ServerError(544, "Cannot insert an identity value when IDENTITY_INSERT is OFF.");
      }
      if (catalog.generatesAny(table, Definition.names(script, m.group(2)))) {
        throw new ServerError(13536, "Cannot insert a value into a GENERATED ALWAYS column.");
      }
    }
    if (script.text.contains("dm_pdw_nodes") || script.text.contains("sys.partitions")) {
      catalog.gatherStatistics();
    }
    try (PreparedStatement statement =
        h2.prepareStatement(catalog.withHugeTables(script.toH2(resolved(script))))) {
      for (int i = 0; i < parameters.size(); i++) {
        statement.setObject(i + 1, parameters.get(i));
      }
      return statement.execute()
          ? new Reply().rows(statement.getResultSet())
          : new Reply().changed(statement.getUpdateCount());
    }
  }

  /** The statement, with the values of the functions that ask about the server. */
  private String resolved(Script script) {
    String roles = "('" + String.join("', '", server.roles()) + "')";
    String text =
        script.text.replaceAll(
            "IS_MEMBER\\((.*?)\\)", "CASE WHEN $1 IN " + roles + " THEN 1 ELSE 0 END");
    if (!server.hasPermission(catalog, "VIEW DEFINITION")) {
      text = text.replace("sys.security_policies", "(SELECT * FROM sys.security_policies LIMIT 0)");
    }
    return Pattern.compile(
            "(OBJECT_ID|HAS_PERMS_BY_NAME|SERVERPROPERTY|DB_NAME|USER_NAME)\\([^)]*?("
                + Script.NAME
                + ")?\\)")
        .matcher(text)
        .replaceAll(
            call ->
                switch (call.group(1)) {
                  case "OBJECT_ID" -> "" + catalog.table(script.plain(call.group(2))).id;
                  case "HAS_PERMS_BY_NAME" ->
                      server.hasPermission(catalog, script.plain(call.group(2))) ? "1" : "0";
                  case "DB_NAME" -> "'" + catalog.name + "'";
                  case "USER_NAME" -> "'" + server.user() + "'";
                  default -> "" + server.edition;
                });
  }

  /** Columns go by position. */
  private void copyInto(Definition table, String url) {
    Path files = server.storage().resolve(url.replace("https://lake.example/", ""));
    List<Row> rows = Shell.spark().read().parquet(files.toString()).collectAsList();
    insert(
        table,
        rows.stream()
            .map(row -> IntStream.range(0, row.size()).mapToObj(row::get).toList())
            .toList());
  }

  private void insert(Definition table, List<List<Object>> rows) {
    rows.forEach(row -> catalog.add(table.h2Name, row.toArray()));
  }

  private Definition table(Script script, String name) {
    return catalog.table(script.original(name));
  }

  private static ServerError translate(SQLException error) {
    int number =
        switch (error.getSQLState()) {
          case "22003", "22004" -> 8115;
          case "22001" -> 8152;
          case "23502" -> 515;
          case "42S02", "42S03", "42S04" -> 208;
          default -> 50000;
        };
    return new ServerError(number, error.getMessage());
  }

  @Override
  public void close() throws SQLException {
    h2.close();
  }
}
