package io.tablewright.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The jdbc connector beside Spark's JDBC source, on the server of .ci/services/postgresql.sh. */
final class JdbcBenchmark implements Benchmark {
  private static final int APPENDED_ROWS = 1_000_000;
  private static final String QUERY =
      "SELECT id, concat('name ', id) AS name, CAST(id / 7 AS decimal(12, 2)) AS amount,"
          + " timestamp_seconds(id * 997) AS seen FROM range("
          + APPENDED_ROWS
          + ")";

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("500-tables", bench -> count(bench, 500));
    cases.put("5000-tables", bench -> count(bench, 5_000));
    cases.put("append", JdbcBenchmark::appendQuery);
    cases.put("append-csv", JdbcBenchmark::appendCsv);
    return cases;
  }

  private static void count(Bench bench, int tables) throws Exception {
    String url = newDatabase();
    long rows = 0;
    try (Connection connection = connect(url);
        Statement sql = connection.createStatement()) {
      for (int i = 0; i < tables; i++) {
        rows +=
            sql.executeUpdate(
                "CREATE TABLE t" + i + " AS SELECT generate_series(0, " + i % 500 + ") id");
      }
    }
    long expected = rows;
    Path config = configure(bench, url);
    Bench.Action count =
        () -> {
          Run run = bench.tablewright("", "count", "db:*", "--config", config, "--format", "json");
          assertThat(run.ok().rows().stream().mapToLong(row -> row.get("row_count").asLong()).sum())
              .isEqualTo(expected);
        };
    count.run();
    double ours = Bench.seconds(5, count);
    if (tables > 500) {
      bench.report("whole process", ours);
      return;
    }
    Run[] peer = new Run[1];
    double theirs = Bench.seconds(1, () -> peer[0] = bench.peer(SparkCount.class, url, tables));
    String[] said = peer[0].out().strip().split(" ");
    assertThat(Long.parseLong(said[0])).isEqualTo(expected);
    bench.report("whole process", ours, "Spark's JDBC reader", theirs);
    bench.report("whole process", ours, "the same, its loop alone", Double.parseDouble(said[1]));
  }

  private static void appendQuery(Bench bench) throws Exception {
    append(bench, QUERY, "sql");
  }

  private static void appendCsv(Bench bench) throws Exception {
    Path csv = bench.scratch("jdbc-input").resolve("rows.csv");
    try (Writer out = Files.newBufferedWriter(csv)) {
      out.write("id,name,amount,seen\n");
      for (long id = 0; id < APPENDED_ROWS; id++) {
        out.write(
            id
                + ",name "
                + id
                + ","
                + BigDecimal.valueOf(id * 13, 2)
                + ","
                + Instant.ofEpochSecond(id * 997)
                + "\n");
      }
    }
    append(bench, csv.toString(), "convert");
  }

  /**
   * Appends a source, which is a query or a CSV file, by one of Tablewright's commands and by
   * Spark.
   */
  private static void append(Bench bench, String source, String command) throws Exception {
    String url = newDatabase();
    Path config = configure(bench, url);
    try (Connection connection = connect(url);
        Statement sql = connection.createStatement()) {
      sql.execute(
          "CREATE TABLE ours (id bigint, name text, amount numeric(12, 2), seen timestamptz)");
      sql.execute("CREATE TABLE theirs (LIKE ours)");
      Object[] args = {command, source, "--to", "db:ours", "--mode", "append", "--config", config};
      double ours = Bench.seconds(1, () -> bench.tablewright("", args).ok());
      double theirs = Bench.seconds(1, () -> bench.peer(SparkAppend.class, url, source));
      ResultSet same = sql.executeQuery("SELECT COUNT(*) FROM ours NATURAL FULL JOIN theirs");
      assertThat(same.next() ? same.getInt(1) : 0).isEqualTo(APPENDED_ROWS);
      bench.report("whole process", ours, "Spark's JDBC writer", theirs);
    }
  }

  static String newDatabase() throws SQLException {
    String server = System.getenv("TABLEWRIGHT_POSTGRES_SERVER");
    assertThat(server).as("TABLEWRIGHT_POSTGRES_SERVER, as HOST:PORT").isNotNull();
    String url =
        "jdbc:postgresql://"
            + server
            + "/%s?user=postgres&password="
            + System.getenv("TABLEWRIGHT_POSTGRES_PASSWORD");
    try (Connection connection = connect(url.formatted("postgres"));
        Statement sql = connection.createStatement()) {
      sql.execute("DROP DATABASE IF EXISTS tablewright_benchmark");
      sql.execute("CREATE DATABASE tablewright_benchmark");
    }
    return url.formatted("tablewright_benchmark");
  }

  static Connection connect(String url) throws SQLException {
    return new org.postgresql.Driver().connect(url, new Properties());
  }

  static Path configure(Bench bench, String url) throws IOException {
    return Files.writeString(
        bench.scratch("jdbc").resolve("tablewright.yaml"),
        "connections: {db: {type: jdbc, url: '" + url + "'}}");
  }

  private static SparkSession spark() {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .getOrCreate();
  }

  /** Prints the rows of all tables, and the seconds that counting them took. */
  static final class SparkCount {
    public static void main(String[] args) {
      SparkSession spark = spark();
      long start = System.nanoTime();
      long rows = 0;
      for (int i = 0; i < Integer.parseInt(args[1]); i++) {
        rows += spark.read().jdbc(args[0], "t" + i, new Properties()).count();
      }
      System.out.println(rows + " " + (System.nanoTime() - start) / 1e9);
      spark.stop();
    }
  }

  /** With the settings that make it fastest. Unlike Tablewright's, its append is not atomic. */
  static final class SparkAppend {
    public static void main(String[] args) {
      SparkSession spark = spark();
      Dataset<Row> rows =
          args[1].endsWith(".csv")
              ? spark
                  .read()
                  .option("header", true)
                  .schema("id bigint, name string, amount decimal(12, 2), seen timestamp")
                  .csv(args[1])
              : spark.sql(args[1]);
      rows.write()
          .mode("append")
          .option("batchsize", 10_000)
          .jdbc(args[0] + "&reWriteBatchedInserts=true", "theirs", new Properties());
      spark.stop();
    }
  }
}
