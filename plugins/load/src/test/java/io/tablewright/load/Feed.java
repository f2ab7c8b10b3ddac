package io.tablewright.load;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;

/** A landing folder and a table, which Spark reads back. */
record Feed(Path folder, String format) {
  static final String HEADER = "id,name,at\n";

  Path deliver(String name, String text) throws IOException {
    Path file = folder.resolve("in").resolve(name);
    Files.createDirectories(file.getParent());
    long before =
        Files.exists(file) ? Files.getLastModifiedTime(file).toMillis() : 1_000_000_000_000L;
    Files.writeString(file, text);
    return Files.setLastModifiedTime(file, FileTime.fromMillis(before + 60_000));
  }

  Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  Run load(Object... more) {
    String schema =
        new Lake(folder)
            .write("schema.json", "{\"id\": \"int\", \"name\": \"string\", \"at\": \"int\"}");
    return run(Lake.with(more, "load", "in", "--to", format + ":t", "--schema", schema));
  }

  String table() {
    return format + ".`" + folder + "/t`";
  }

  List<String> rows() {
    return Lake.sql(
        "SET spark.databricks.delta.snapshotPartitions = 1", "SELECT * FROM " + table());
  }

  static List<Long> numbers(Run run, String... names) {
    return Stream.of(names).map(run::number).toList();
  }
}
