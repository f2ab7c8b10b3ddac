package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.people;
import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.FaultInjection;
import io.tablewright.testing.Lake;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.AclEntry;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hive itself reads what was loaded, from the local disk and from HDFS. */
@Tag("ci")
@Timeout(120)
class RealServersTest {
  private static final Servers SERVERS = new Servers();
  private static final String TRICKY = "id,name\n1,C:\\tmp\n2,\"say \"\"a,b\"\"\"\n3,表\n";

  private static Connection hive;
  private static String hdfs;

  @TempDir Path folder;

  @BeforeAll
  @Timeout(120)
  static void start(@TempDir Path home) throws Exception {
    hdfs = SERVERS.hdfs(home);
    Class.forName("org.apache.hive.jdbc.HiveDriver");
    hive = DriverManager.getConnection(SERVERS.hiveServer(home));
    sql("CREATE DATABASE IF NOT EXISTS refresh_real");
  }

  @AfterAll
  static void stop() throws SQLException {
    try (SERVERS;
        Connection open = hive) {
      sql("DROP DATABASE IF EXISTS refresh_real CASCADE");
    }
  }

  private static List<String> hive(String statement) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement query = hive.createStatement()) {
      if (query.execute(statement)) {
        for (ResultSet result = query.getResultSet(); result.next(); ) {
          StringJoiner row = new StringJoiner("|");
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(result.getString(i));
          }
          rows.add(row.toString());
        }
      }
    }
    return rows.stream().sorted().toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          text    | STORED AS TEXTFILE TBLPROPERTIES ('skip.header.line.count'='2', 'skip.footer.line.count'='1')
          escaped | ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' ESCAPED BY '\\\\'
          opencsv | ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' TBLPROPERTIES ('skip.header.line.count'='1')
          parquet | STORED AS PARQUET
          orc     | STORED AS ORC
          """)
  void hiveReadsTheLoadAndAfterARollbackTheOldRows(String format, String storage)
      throws SQLException {
    Lake lake = new Lake(folder);
    String name = "refresh_real.as_" + format;
    hive("CREATE TABLE " + name + " (id INT, name STRING) " + storage);
    lake.refresh("hive:" + name, people(2, "old")).ok();

    lake.refresh("hive:" + name, TRICKY).ok();
    assertThat(hive("SELECT * FROM " + name)).containsExactly("1|C:\\tmp", "2|say \"a,b\"", "3|表");
    lake.rollback("hive:" + name).ok();
    assertThat(hive("SELECT * FROM " + name)).containsExactly("1|old", "2|old");
  }

  @ParameterizedTest
  @ValueSource(strings = {"TEXTFILE", "PARQUET", "ORC"})
  void hiveReadsTypesAndPartitionsOnHdfs(String format) throws SQLException {
    String name = "refresh_real.typed_" + format;
    hive(
        "CREATE EXTERNAL TABLE "
            + name
            + " (a DECIMAL(7,2), b DATE, c TIMESTAMP, d TINYINT, e VARCHAR(3), f BOOLEAN)"
            + " PARTITIONED BY (p STRING) STORED AS "
            + format
            + " LOCATION '"
            + hdfs
            + "/lake/"
            + format
            + "'");
    String csv = "a,b,c,d,e,f,p\n-1.25,2024-02-29,2024-05-01 10:00:00.5,7,abc,true,x:y\n,,,,,,z\n";

    new Lake(folder).refresh("hive:" + name, csv, "--time-zone", ZoneId.systemDefault()).ok();

    assertThat(hive("SELECT * FROM " + name))
        .containsExactly(
            "-1.25|2024-02-29|2024-05-01 10:00:00.5|7|abc|true|x:y",
            "null|null|null|null|null|null|z");
  }

  @Test
  void hiveSeesTheNewRowsWhileTheTablePointsAtTheStagedOnes() throws Exception {
    hive("CREATE TABLE refresh_real.midway (id INT, name STRING) STORED AS TEXTFILE");
    List<List<String>> seen = new ArrayList<>();
    try (AutoCloseable metastore = FaultInjection.inMetastore()) {
      FaultInjection.hook =
          (operation, changes, work) -> {
            Object answer = work.call();
            if (changes) {
              seen.add(hive("SELECT * FROM refresh_real.midway"));
            }
            return answer;
          };
      new Lake(folder).refresh("hive:refresh_real.midway", people(1, "new")).ok();
    } finally {
      FaultInjection.hook = FaultInjection.NONE;
    }
    assertThat(seen).hasSizeGreaterThan(1).containsOnly(List.of("1|new"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "delta"})
  void aFolderOnHdfsAndItsBackupsKeepOwnerAndAcl(String format) throws IOException {
    Lake lake = new Lake(folder);
    var table = new org.apache.hadoop.fs.Path(hdfs + "/lake/" + format + "_folder");
    FileSystem files = table.getFileSystem(new Configuration());
    lake.parquet(format + ":" + table, people(2, "old"));
    files.setOwner(table, "etl", "hr");
    files.setAcl(
        table, AclEntry.parseAclSpec("user::rwx,user:impala:r-x,group::---,other::---", true));
    String access = files.getAclStatus(table).toString();

    lake.refresh(table.toString(), people(3, "new")).ok();
    lake.rollback(table.toString()).ok();

    assertThat(lake.holds(table.toString(), people(2, "old"))).isTrue();
    String backup = lake.run("backups", table).columns("location").get(0);
    assertThat(files.getAclStatus(table)).hasToString(access);
    assertThat(files.getAclStatus(new org.apache.hadoop.fs.Path(backup))).hasToString(access);
  }
}
