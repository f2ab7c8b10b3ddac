package io.tablewright.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.io.TempDir;

/** A working folder with a connection named {@code db}, and a way to its database beside it. */
public abstract class SqlFixture {
  @TempDir public Path folder;

  public abstract Connection connect() throws Exception;

  /** Writes the configuration, with retries that do not slow the tests. */
  public final Shell configure(String type, String url, String... more) throws IOException {
    List<String> lines =
        new ArrayList<>(List.of("type: " + type, "url: '" + url + "'", "retry-delay: 5ms"));
    lines.addAll(List.of(more));
    Files.writeString(
        folder.resolve("tablewright.yaml"),
        "connections:\n  db:\n    " + String.join("\n    ", lines));
    return Shell.in(folder);
  }

  public final void sql(String... statements) throws Exception {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
    }
  }

  /** Each row's values, joined by spaces, in order. */
  public final List<String> rows(String query) throws Exception {
    try (Connection connection = connect();
        ResultSet result = connection.createStatement().executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner(" ");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      Collections.sort(rows);
      return rows;
    }
  }

  /** A session that writes dates from before 1582 as they are. */
  public static SparkSession spark() {
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    return spark;
  }

  /** A Parquet folder with the rows of a Spark query. */
  public final Path source(String query) {
    Path source = folder.resolve("source-" + UUID.randomUUID());
    spark().sql(query).write().parquet(source.toString());
    return source;
  }

  public final Run append(Shell shell, String table, String csv, Object... more)
      throws IOException {
    Path file = Files.writeString(folder.resolve(UUID.randomUUID() + ".csv"), csv);
    Stream<Object> args = Stream.of("convert", file, "--to", table, "--mode", "append");
    return shell.json(Stream.concat(args, Stream.of(more)).toArray());
  }

  /** Runs a file of statements, one to a line, that rebuild what release c2739cf stored. */
  public final void restore(String name) throws Exception {
    Path file = Path.of("src/test/resources", name);
    sql(
        Files.readAllLines(file).stream()
            .filter(line -> !line.startsWith("--"))
            .toArray(String[]::new));
  }

  public static Run refresh(Shell shell, String table, Object source, Object... more) {
    Stream<Object> args = Stream.of("refresh", table, "--from", source, "--max-shrink", "100%");
    return shell.json(Stream.concat(args, Stream.of(more)).toArray());
  }

  /** Loads, upserts and rolls back in a table {@code feed}, as every database must let it. */
  public final void assertLoads(Shell shell, String table, String engine) throws Exception {
    sql(
        "CREATE TABLE feed (id int PRIMARY KEY, name varchar(9))" + engine,
        "INSERT INTO feed VALUES (1, 'a')");
    Path landing = Files.createDirectory(folder.resolve("landing"));
    Object[] load = {"load", landing, "--to", table, "--key=id", "--settle=0s"};
    Files.writeString(landing.resolve("1.csv"), "id,name\n1,a\n2,b\n");
    assertThat(shell.json(load).ok().number("inserted")).isEqualTo(1);
    Files.writeString(landing.resolve("2.csv"), "id,name\n2,x\n3,c\n");
    assertThat(shell.json(load).ok().number("updated")).isEqualTo(1);
    assertThat(shell.json(load).ok().number("files_skipped")).isEqualTo(2);
    assertThat(rows("SELECT * FROM feed")).containsExactly("1 a", "2 x", "3 c");

    shell.json("rollback", table).ok();
    assertThat(rows("SELECT * FROM feed")).containsExactly("1 a", "2 b");
    sql("ALTER TABLE feed ADD CONSTRAINT no_c CHECK (name <> 'c')");
    assertThat(shell.json(load).exit()).isNotZero();
    assertThat(rows("SELECT * FROM feed")).containsExactly("1 a", "2 b");
    sql("ALTER TABLE feed DROP CONSTRAINT no_c");
    assertThat(shell.json(load).ok().number("files_loaded")).isEqualTo(1);

    Files.writeString(landing.resolve("3.csv"), "id,name,city\n4,d,Rome\n");
    assertThat(shell.json(Lake.with(new Object[] {"--add-columns"}, load)).exits(2).err())
        .contains("ALTER TABLE");
    assertThat(rows("SELECT * FROM feed")).containsExactly("1 a", "2 x", "3 c");
  }
}
