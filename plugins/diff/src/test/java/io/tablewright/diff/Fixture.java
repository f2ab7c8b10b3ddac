package io.tablewright.diff;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A folder of tables, and the diff command in it. */
record Fixture(Path folder) {
  /** Stores a query's rows as a Parquet table. */
  Fixture parquet(String name, String query) {
    Shell.spark().sql(query).coalesce(1).write().parquet(folder.resolve(name).toString());
    return this;
  }

  Fixture file(String name, String content) throws IOException {
    Files.writeString(folder.resolve(name), content);
    return this;
  }

  Run diff(Object... args) {
    return Shell.in(folder).json(Stream.concat(Stream.of("diff"), Stream.of(args)).toArray());
  }

  /** The totals that are not zero, such as "added 1, changed 2". It checks that they add up. */
  static String totals(Run run) {
    long matched = run.number("changed") + run.number("unchanged");
    assertThat(run.number("left_rows")).isEqualTo(matched + run.number("removed"));
    assertThat(run.number("right_rows")).isEqualTo(matched + run.number("added"));
    return Stream.of("added", "removed", "changed", "unchanged", "duplicate_keys")
        .filter(name -> run.number(name) > 0)
        .map(name -> name + " " + run.number(name))
        .collect(joining(", "));
  }

  /** One of the result's further tables, as JSON with single quotes. */
  static String extra(Run run, String name) {
    return run.json().get(name).toString().replace('"', '\'');
  }
}
