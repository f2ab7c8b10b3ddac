package io.tablewright.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** A working folder in which each test converts something to {@code out}. */
public abstract class ConvertFixture {
  @TempDir public Path folder;

  public Shell shell() {
    return Shell.in(folder);
  }

  public Path write(String name, String text) throws IOException {
    return write(name, text.getBytes(UTF_8));
  }

  public Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  /** Writes a schema given as {@code name:type name:type}. */
  public Path schema(String columns) throws IOException {
    return write(
        "schema.json",
        Stream.of(columns.split(" "))
            .map(column -> '"' + column.replace(":", "\":\"").replace("!", " not null") + '"')
            .collect(joining(",", "{", "}")));
  }

  /** Converts a source, replacing what an earlier call wrote. An empty schema is none. */
  public Run convert(Object source, String columns, Object... more) throws IOException {
    List<Object> args =
        new ArrayList<>(List.of("convert", source, "--to", "out", "--mode", "overwrite"));
    if (!columns.isEmpty()) {
      args.addAll(List.of("--schema", schema(columns)));
    }
    args.addAll(List.of(more));
    return shell().json(args.toArray());
  }

  public Run convertText(String csv, String columns, Object... more) throws IOException {
    return convert(write("in.csv", csv), columns, more);
  }

  /** The rows of {@code out} in order, as DuckDB reads them. */
  public List<String> rows() {
    return query("SELECT * FROM %s");
  }

  /** Runs a query in DuckDB, in which {@code %s} is the files of {@code out}. */
  public List<String> query(String sql) {
    return DuckDb.query(sql.replace("%s", "'" + folder + "/out/**/*.parquet'"));
  }

  public List<String> names() {
    return query("SELECT column_name FROM (DESCRIBE FROM %s)");
  }
}
