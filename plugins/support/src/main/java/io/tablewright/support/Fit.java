package io.tablewright.support;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** How one schema fits another. */
public final class Fit {

  private Fit() {}


  /** Whether any rows with the columns {@code given} fit the schema as they are. */
  public static boolean needsNoCheck(StructType given, StructType schema) {
    return isExact(given, schema)
        && IntStream.range(0, schema.size())
            .allMatch(
                i ->
                    (schema.fields()[i].nullable() || !given.fields()[i].nullable())
                        && !DeclaredType.of(schema.fields()[i]).contains("char("));
  }

  /** Whether readers fill up some column's values with spaces. */
  public static boolean pads(StructType schema) {
    return Stream.of(schema.fields()).anyMatch(DeclaredType::isPadded);
  }


  /** Whether two schemas have the same names and types in the same order. */
  public static boolean isExact(StructType one, StructType other) {
    return describe(bare(one)).equals(describe(bare(other)));
  }

  /** The names and declared types, as people read them. */
  public static String describe(StructType schema) {
    return Stream.of(schema.fields())
        .map(field -> field.name() + " " + DeclaredType.of(field))
        .collect(joining(", ", "(", ")"));
  }

  /** The schema without lengths, comments and required columns. */
  public static StructType bare(StructType schema) {
    StructType bare = new StructType();
    for (StructField field : schema.fields()) {
      bare = bare.add(field.name(), field.dataType());
    }
    return bare;
  }

  /** The schema's columns, to select them in its order. */
  public static Column[] columns(StructType schema) {
    return Stream.of(schema.fieldNames()).map(Fit::column).toArray(Column[]::new);
  }

  private static Column column(String name) {
    return col(Sql.identifier(name));
  }
}
