package io.tablewright.testing;

import static java.util.stream.Collectors.joining;

import io.tablewright.testkit.AppendingContract;
import io.tablewright.testkit.ConnectorTest;
import io.tablewright.testkit.CountingContract;
import io.tablewright.testkit.ListingContract;
import io.tablewright.testkit.ReadingContract;
import io.tablewright.testkit.RecoveryContract;
import io.tablewright.testkit.RefusalContract;
import io.tablewright.testkit.ReplacementContract;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/** The contracts of a table in a SQL database. */
public abstract class SqlContracts extends ConnectorTest
    implements ListingContract,
        CountingContract,
        ReadingContract,
        RefusalContract,
        AppendingContract,
        ReplacementContract,
        RecoveryContract {
  private final String type;
  private final String url;
  private final String quoted;
  private final String columns;

  public SqlContracts(String type, String url, String quoted, String columns) {
    this.type = type;
    this.url = url;
    this.quoted = quoted;
    this.columns = columns;
  }

  @Override
  public SparkSession spark() {
    return Shell.spark();
  }

  @Override
  public String configuration() {
    return "connections: {db: {type: " + type + ", url: '" + url + "'}}";
  }

  @Override
  public String reference(String name) {
    return "db:" + name;
  }

  @Override
  public void create(String name, Map<String, String> rows) throws SQLException {
    execute("CREATE TABLE " + quoted.formatted(name) + " " + columns);
    insert(name, rows);
  }

  @Override
  public void insert(String name, Map<String, String> rows) throws SQLException {
    if (!rows.isEmpty()) {
      execute(
          rows.entrySet().stream()
              .map(row -> "(" + literal(row.getKey()) + ", " + literal(row.getValue()) + ")")
              .collect(joining(", ", "INSERT INTO " + quoted.formatted(name) + " VALUES ", "")));
    }
  }

  @Override
  public void drop(String name) throws SQLException {
    execute("DROP TABLE " + quoted.formatted(name));
  }

  private static String literal(String text) {
    return text == null ? "NULL" : "'" + text.replace("'", "''") + "'";
  }

  private void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      connection.createStatement().execute(sql);
    }
  }
}
