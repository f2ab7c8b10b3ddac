package io.tablewright.support.column;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** Puts users' text into Spark SQL so that it stays text. */
public final class SqlQuoting {
  private SqlQuoting() {}

  /** A path for Spark's file readers, which would take {@code [1]} or {@code *} for a glob. */
  public static String literalPath(Path path) {
    return path.toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  /** A quoted name, of one part or several. */
  public static String identifier(String... parts) {
    return Stream.of(parts).map(part -> "`" + part.replace("`", "``") + "`").collect(joining("."));
  }
}
