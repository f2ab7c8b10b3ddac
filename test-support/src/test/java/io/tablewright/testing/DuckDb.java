package io.tablewright.testing;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

/** An independent reader and writer of Parquet. */
public final class DuckDb {
  private DuckDb() {}

  public static void execute(String statement) {
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      duck.createStatement().execute(statement);
    } catch (SQLException failure) {
      throw new AssertionError(failure);
    }
  }

  /** Each row as its values between bars, with times in UTC. */
  public static List<String> query(String sql) {
    List<String> rows = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
      duck.createStatement().execute("SET TimeZone = 'UTC'");
      ResultSet result =
          duck.createStatement().executeQuery("SELECT COLUMNS(*)::VARCHAR FROM (" + sql + ")");
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(Objects.toString(result.getString(i), "NULL"));
        }
        rows.add(row.toString());
      }
    } catch (SQLException failure) {
      throw new AssertionError(failure);
    }
    return rows;
  }
}
