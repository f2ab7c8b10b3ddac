package io.tablewright.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A working folder, with the commands and look-ups that the tests of refresh share. */
public record Lake(Path folder) {
  public Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  /** Refreshes a table from CSV text. */
  public Run refresh(String table, String csv, Object... more) {
    return run(with(more, "refresh", table, "--from", file(csv), "--grace", "0"));
  }

  public Run rollback(String table, Object... more) {
    return run(with(more, "rollback", table, "--grace", "0"));
  }

  /** Makes a Parquet folder of id and name without Spark. */
  public void parquet(String table, String csv) {
    String schema = write("schema.json", "{\"id\": \"int\", \"name\": \"string\"}");
    run("convert", file(csv), "--schema", schema, "--to", table).ok();
  }

  /** Whether a table holds just these rows, by the product's own comparison. */
  public boolean holds(String table, String csv) {
    Run diff = run("diff", table, file(csv));
    assertThat(diff.exit()).as(diff.err()).isLessThan(2);
    return diff.exit() == 0;
  }

  public String file(String csv) {
    return write("in-" + Integer.toHexString(csv.hashCode()) + ".csv", csv);
  }

  public String write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      return (Files.exists(file) ? file : Files.writeString(file, text)).toString();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** What lies in a table's workspace. */
  public List<String> beside(String table) {
    String[] names = folder.resolve("." + table + ".tablewright").toFile().list();
    return names == null ? List.of() : Stream.of(names).sorted().toList();
  }

  /** Rows with ids from 1, which all have one name. */
  public static String people(int rows, String name) {
    return IntStream.rangeClosed(1, rows)
        .mapToObj(id -> id + "," + name + "\n")
        .collect(joining("", "id,name\n", ""));
  }

  /** Runs statements in a new session, which has nothing cached, and gives the last one's rows. */
  public static List<String> sql(String... statements) {
    SparkSession spark = Shell.spark().newSession();
    List<Row> rows = List.of();
    for (String statement : statements) {
      rows = spark.sql(statement).collectAsList();
    }
    return rows.stream().map(row -> row.mkString("|")).sorted().toList();
  }

  public static List<String> failed(Run run) {
    return run.exits(1).rows().stream()
        .filter(check -> !check.get("passed").asBoolean())
        .map(check -> check.get("check").asText())
        .toList();
  }

  public static Object[] with(Object[] more, Object... first) {
    return Stream.concat(Stream.of(first), Stream.of(more)).toArray();
  }
}
