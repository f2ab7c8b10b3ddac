package io.tablewright.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import io.tablewright.testing.SqlFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** On the server that .ci/services/mariadb.sh starts, through both drivers. */
@Tag("ci")
class MariaDbTest {
  private static final String SERVER = System.getenv("TABLEWRIGHT_MARIADB_SERVER");

  static String url(String database) {
    return "jdbc:mariadb://%s/%s?user=tester&password=%s"
        .formatted(SERVER, database, System.getenv("TABLEWRIGHT_MARIADB_PASSWORD"));
  }

  static String newDatabase(String characterSet) throws SQLException {
    assertThat(SERVER).as("the server of .ci/services/mariadb.sh").isNotNull();
    String name = "t" + Long.toHexString(new Random().nextLong());
    try (Connection server = DriverManager.getConnection(url(""))) {
      server.createStatement().execute("CREATE DATABASE " + name + " CHARSET " + characterSet);
    }
    return name;
  }

  @Nested
  class OwnDriver extends ThroughADriver {
    OwnDriver() {
      super("mariadb");
    }

    @Test
    void restoresABackupOfTheRelease() throws Exception {
      restore("mariadb-backup.sql");
      shell.json("rollback", "db:t").ok();
      assertThat(rows("SELECT id, flag, CAST(at AS CHAR) FROM t"))
          .containsExactly("1 9 2024-01-01 10:00:00");
    }

    @Test
    void recoveryKeepsTheBackupOfATableThatTheReleaseLeftHalfEmpty() throws Exception {
      restore("mariadb-journal.sql");
      assertThat(shell.run("rollback", "db:t").exits(2).err()).contains("MyISAM");
      sql("ALTER TABLE t ENGINE = InnoDB");
      assertThat(refresh(shell, "db:t", "db:t", "--dry-run").err()).contains("rollback --backup 1");
      shell.json("rollback", "db:t", "--backup", 1).ok();
      assertThat(rows("SELECT * FROM t")).containsExactly("1", "2");
    }
  }

  @Nested
  class ConnectorJ extends ThroughADriver {
    ConnectorJ() {
      super("mysql");
    }
  }

  abstract static class ThroughADriver extends SqlFixture {
    private final String driver;
    private String database;
    Shell shell;

    ThroughADriver(String driver) {
      this.driver = driver;
    }

    @Override
    public final Connection connect() throws SQLException {
      return DriverManager.getConnection(url(database));
    }

    /** The login has the documented grants, and starts as on a lenient server in another zone. */
    @BeforeEach
    void logIn() throws Exception {
      database = newDatabase("latin1");
      String user = database + "@'127.0.0.1'";
      sql(
          "CREATE USER " + user + " IDENTIFIED BY 'limited-secret'",
          "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, DROP, TRIGGER ON * TO " + user);
      String lenient = "sql_mode=NO_ZERO_DATE,default_storage_engine=MyISAM,time_zone=\"-03:00\"";
      shell =
          configure(
              "jdbc",
              "jdbc:%s://%s/%s?sessionVariables=%s".formatted(driver, SERVER, database, lenient),
              "user: " + database,
              "password: limited-secret");
    }

    @Test
    void refusesToWriteToATableWithoutTransactions() throws Exception {
      sql("CREATE TABLE t (id int PRIMARY KEY) ENGINE = MyISAM", "INSERT INTO t VALUES (1), (2)");
      Path twice = source("SELECT 7 AS id FROM range(2)");
      for (Run run : List.of(refresh(shell, "db:t", twice), append(shell, "db:t", "id\n3\n1\n"))) {
        assertThat(run.exits(2).err()).contains("MyISAM", "no transactions", "ENGINE = InnoDB");
      }
      assertThat(rows("SELECT * FROM t")).containsExactly("1", "2");
      assertThat(shell.json("count", "db:t").ok().columns("row_count")).containsExactly("2");

      sql("ALTER TABLE t ENGINE = InnoDB");
      assertThat(refresh(shell, "db:t", twice).exits(1).err()).contains("Duplicate entry");
      assertThat(rows("SELECT * FROM t")).containsExactly("1", "2");
      assertThat(rows("SHOW TABLES")).containsExactly("t", "tablewright_control");
    }

    @Test
    void loadsEachFileOnce() throws Exception {
      assertLoads(shell, "db:feed", " ENGINE = InnoDB");
    }

    @Test
    void comparesExactlyUnderACollationThatIgnoresCase() throws Exception {
      sql(
          "CREATE TABLE t (k varchar(9) PRIMARY KEY, v varchar(9)) COLLATE utf8mb4_general_ci CHARSET utf8mb4",
          "INSERT INTO t VALUES ('a', 'x'), ('b', 'y')",
          "CREATE TABLE T (id int)");
      assertThat(shell.json("count", "db:*").ok().columns("row_count"))
          .containsExactlyInAnyOrder("2", "0");
      Path rows = Files.writeString(folder.resolve("rows.csv"), "k,v\nA,x\nb,Y\n");
      assertThat(shell.json("diff", "db:t", rows, "--key=k").exits(1).number("unchanged")).isZero();
      shell.json("diff", "db:t", rows, "--key=k", "--ignore-case").ok();
      refresh(shell, "db:t", rows).ok();
      assertThat(rows("SELECT * FROM t")).containsExactly("A x", "b Y");
      assertThat(refresh(shell, "db:t", Files.writeString(rows, "k,v\nc,x\nC,y\n")).exit())
          .isNotZero();
      assertThat(rows("SELECT * FROM t")).containsExactly("A x", "b Y");
    }

    @Test
    void readsATableThatIsLargerThanTheHeap() throws Exception {
      sql("CREATE VIEW big AS SELECT seq AS id, repeat('x', 2000) AS text FROM seq_1_to_150000");
      Run run =
          Shell.finish(
              shell
                  .process(List.of("-Xmx200m"), "convert", "db:big", "--to=out", "--format=json")
                  .start());
      assertThat(run.ok().number("rows_published")).isEqualTo(150_000);
    }

    @Test
    void aUrlMustNameItsDatabase() throws Exception {
      Shell nowhere = configure("jdbc", url("").replace("mariadb", driver));
      assertThat(nowhere.json("diff", "db:t", "db:t").exits(2).err()).contains("names no database");
    }

    @Test
    void readsValuesAsTheyAreStored() throws Exception {
      sql(
          "CREATE TABLE t (flag tinyint(1), y year, b bit(1), f float, at datetime(6),"
              + " ts timestamp NULL, d date, t time(1), big bigint unsigned, z int(5) zerofill)",
          "SET time_zone = '+00:00'",
          "INSERT INTO t VALUES (9, 2024, 1, 16777216, '1986-01-01 00:05:00.000001',"
              + " '2024-01-01 10:00', '1582-10-10', '-838:59:59.5', 18446744073709551615, 42)");
      Path stored =
          source(
              "SELECT 9S AS flag, 2024S AS y, true AS b, 16777216F AS f,"
                  + " TIMESTAMP_NTZ'1986-01-01 00:05:00.000001' AS at,"
                  + " TIMESTAMP_NTZ'2024-01-01 10:00' AS ts, DATE'1582-10-10' AS d,"
                  + " '-838:59:59.5' AS t, 18446744073709551615BD AS big, 42L AS z");
      assertThat(shell.json("diff", "db:t", stored).ok().number("unchanged")).isEqualTo(1);

      sql("CREATE TABLE other AS SELECT * FROM t", "UPDATE other SET flag = 2");
      assertThat(shell.json("diff", "db:t", "db:other", "--key", "y").exits(1).number("changed"))
          .isEqualTo(1);
    }

    @Test
    void aDateThatIsNotInTheCalendarStopsTheCommandOrIsReadAsText() throws Exception {
      sql("CREATE TABLE t (d date, part date, at datetime)", "CREATE TABLE copy LIKE t");
      sql("INSERT INTO t VALUES ('0000-00-00', '2024-00-15', '0000-00-00')");
      assertThat(shell.run("diff", "db:t", "db:t").exits(2).err()).contains("--as-text d");
      assertThat(shell.run("diff", "db:t", "db:t", "--as-text", "d,part").exits(2).err())
          .contains("--as-text at");
      refresh(shell, "db:copy", "db:t", "--as-text", "d,part,at").ok();
      assertThat(rows("SELECT CONCAT_WS(' ', d, part, at) FROM copy"))
          .containsExactly("0000-00-00 2024-00-15 0000-00-00 00:00:00");
    }

    @Test
    void valuesOfEveryTypeSurviveARefreshAndARollback() throws Exception {
      sql(
          """
          CREATE TABLE original (id int AUTO_INCREMENT PRIMARY KEY, flag tinyint(1), y year,
            b bit(1), bits bit(9), f float, cents float(7, 2), d double, n decimal(50, 20),
            day date, at datetime(6), ts timestamp(3) NULL, t time(2), e enum('a', 'b'),
            s set('a', 'b'), j json, g point, u uuid, ip inet6, bytes blob, fixed binary(2),
            v varchar(9) CHARACTER SET utf8mb4, hidden int INVISIBLE, twice int AS (flag * 2))""",
          "CREATE TABLE `表.1` LIKE original",
          "SET sql_mode = NO_AUTO_VALUE_ON_ZERO",
          """
          INSERT INTO original VALUES
            (0, 9, 0, 1, 257, 3.402823466e38, 12345.67, 1.7976931348623157e308, 1e29, '1582-10-10',
             '1986-01-01 00:05:00.000001', '2024-01-01 10:00:00.5', '-838:59:59.5', 'b', 'a,b',
             '{"a" : 1}', POINT(1, 2), UUID(), '::1', 0x00FF5C27, 'ab', '\\\\''😀 ', DEFAULT)""",
          "UPDATE original SET hidden = 42",
          "INSERT INTO original (id, f) VALUES (5, 1.0000001)");
      String all =
          "SELECT HEX(CONCAT_WS('|', id, flag, y, b + 0, bits + 0, f + 0e0, cents, d, n, day, at,"
              + " ts, t, e, s, j, HEX(g), u, ip, HEX(bytes), HEX(fixed), v, hidden, twice)) FROM ";
      String table = "db:" + database + ".\"表.1\"";

      refresh(shell, table, "db:original").ok();
      assertThat(rows(all + "`表.1`")).hasSize(2).isEqualTo(rows(all + "original"));
      sql("CREATE TABLE fewer LIKE original", "INSERT INTO fewer (id) VALUES (7)");
      refresh(shell, table, "db:fewer").ok();
      shell.json("rollback", table).ok();
      assertThat(rows(all + "`表.1`")).isEqualTo(rows(all + "original"));
    }

    @Test
    void refusesValuesThatTheServerWouldChange() throws Exception {
      sql(
          "CREATE TABLE t (y year, f float(5, 2), b binary(2), v varchar(5), i tinyint,"
              + " e enum('a'), hidden int INVISIBLE DEFAULT 42)");
      for (String row :
          List.of(
              "24,1,ab,x,1,a",
              "2024,1.125,ab,x,1,a",
              "2024,1,a,x,1,a",
              "2024,1,ab,数,1,a",
              "2024,1,ab,x,300,a",
              "2024,1,ab,x,1,z")) {
        append(shell, "db:t", "y,f,b,v,i,e\n" + row + "\n").exits(1);
      }
      append(shell, "db:t", "y,f,b,v,i,e\n2024,1.25,ab,x,1,a\n").ok();
      assertThat(rows("SELECT y, f, b, v, i, e, hidden FROM t"))
          .containsExactly("2024 1.25 ab x 1 a 42");
    }

    @Test
    void refusesTextsThatTheServerWouldReadAsOthers() throws Exception {
      sql("CREATE TABLE t (at time, e enum('a', 'b', '7'), note tinytext)");
      for (String row :
          List.of("2020-01-01 10:00:00,a,x", "10:00,2,x", "10:00,a," + "x".repeat(254) + "  ")) {
        append(shell, "db:t", "at,e,note\n" + row + "\n").exits(1);
      }
      append(shell, "db:t", "at,e,note\n-100:00:01,7,x\n").ok();
      assertThat(rows("SELECT CAST(at AS CHAR), e, note FROM t")).containsExactly("-100:00:01 7 x");
    }
  }
}
