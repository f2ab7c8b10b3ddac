package io.tablewright.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The {@code not null} of a table that Tablewright made. Spark's catalog drops it, so a property
 * has it.
 */
final class RequiredColumns {
  private static final String PROPERTY = "tablewright.not-null.v1";

  private RequiredColumns() {}

  /** The end of a CREATE TABLE for these columns. */
  static String clause(StructType schema) {
    String names =
        Stream.of(schema.fields())
            .filter(field -> !DeclaredType.kept(field).nullable())
            .map(field -> encoded(field.name()))
            .collect(joining(","));
    return names.isEmpty() ? "" : " TBLPROPERTIES ('" + PROPERTY + "' = '" + names + "')";
  }

  /** A table's columns, as they take new rows. */
  static StructType of(CatalogEntry table, StructType schema) {
    List<String> names = List.of(table.properties().getOrDefault(PROPERTY, "").split(",", -1));
    return Schemas.map(
        schema,
        field ->
            new StructField(
                field.name(),
                field.dataType(),
                field.nullable() && !names.contains(encoded(field.name())),
                field.metadata()));
  }

  /** So that no name holds a comma or a quote. */
  private static String encoded(String name) {
    return URLEncoder.encode(name, UTF_8);
  }
}
