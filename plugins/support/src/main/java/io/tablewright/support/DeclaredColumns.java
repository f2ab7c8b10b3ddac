package io.tablewright.support;

import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.text.TextRules;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Lays {@code --schema} over a table's columns. */
public final class DeclaredColumns {
  private DeclaredColumns() {}

  /** The table's columns as the source is read: with the declared types, formats and limits. */
  public static StructType over(StructType table, StructType declared) {
    Map<String, StructField> byName = new HashMap<>();
    for (StructField field : declared.fields()) {
      byName.put(ColumnNames.key(field.name()), field);
    }
    return new StructType(
        Stream.of(table.fields())
            .map(
                column -> {
                  StructField field = byName.get(ColumnNames.key(column.name()));
                  return field == null ? column : over(column, field);
                })
            .toArray(StructField[]::new));
  }

  /** Where both set a limit, the stricter one holds. */
  private static StructField over(StructField column, StructField declared) {
    StructField stored = TextRules.stored(declared);
    MetadataBuilder metadata = new MetadataBuilder();
    boolean isSameType = stored.dataType().equals(column.dataType());
    if (isSameType) {
      metadata.withMetadata(column.metadata());
    }
    metadata.withMetadata(declared.metadata());
    int limit = isSameType ? DeclaredType.maxCharacters(column) : DeclaredType.UNLIMITED;
    if (DeclaredType.maxCharacters(declared) < limit) {
      metadata.putString(DeclaredType.KEY, DeclaredType.of(declared));
    }
    return new StructField(
        column.name(),
        stored.dataType(),
        column.nullable() && declared.nullable(),
        metadata.build());
  }
}
