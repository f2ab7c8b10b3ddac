package io.tablewright.support.parquet;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.schema.TypeNames;
import io.tablewright.support.storage.Partitions;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/**
 * What a file's footer records beyond Parquet's own types: the type of each partition column, and
 * the limits that a schema declared. A note reads {@code varchar(20) not null}, or {@code timestamp
 * in Europe/Berlin} for the zone of the times in folders' names.
 */
public final class FooterNotes {
  /** The entry in which Spark keeps a file's schema. */
  public static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

  /** The key in a column's metadata by which it is found in a file, in place of its name. */
  public static final String FIELD_ID = "parquet.field.id";

  private static final String COLUMN = "tablewright.column.v2.";

  /** Version 1 had only the partition types, within Spark's schema, on the first column. */
  private static final String FIRST_VERSION = "tablewright.partition-types.v1";

  /** In the one file of a table without rows: the columns that its rows will be partitioned by. */
  private static final String PARTITIONED_BY = "tablewright.partitioned-by.v1";

  private static final String REQUIRED = " not null";
  private static final String IN_ZONE = " in ";
  private static final Pattern NOTE =
      Pattern.compile("(\\S+)(" + REQUIRED + ")?(?:" + IN_ZONE + "(\\S+))?");

  private FooterNotes() {}

  /** The notes for files that have these columns, of which some name their folders. */
  public static Map<String, String> of(
      StructType schema, List<StructField> partitionColumns, ZoneId zone) {
    Map<String, String> notes = new HashMap<>();
    for (StructField field : schema.fields()) {
      boolean isPartition = partitionColumns.contains(field) && !DeclaredType.isGuessed(field);
      StructField kept = DeclaredType.kept(field);
      if (Vector.holds(field.dataType()) && (isPartition || DeclaredType.hasLimits(kept))) {
        boolean isZoned = isPartition && field.dataType().equals(DataTypes.TimestampType);
        notes.put(
            COLUMN + field.name(),
            DeclaredType.of(kept)
                + (kept.nullable() ? "" : REQUIRED)
                + (isZoned ? IN_ZONE + zone : ""));
      }
    }
    return notes;
  }

  /** The note that keeps a table's partitioning while it has no rows, and so no subfolders. */
  public static Map<String, String> ofEmpty(List<StructField> partitionColumns) {
    return partitionColumns.isEmpty()
        ? Map.of()
        : Map.of(
            PARTITIONED_BY,
            partitionColumns.stream()
                .map(field -> Partitions.escape(field.name()) + "=")
                .collect(joining("/")));
  }

  public static List<String> partitionedBy(Map<String, String> entries) {
    return List.copyOf(Partitions.parse(entries.getOrDefault(PARTITIONED_BY, "")).keySet());
  }

  /** The notes among a footer's entries, by column. */
  public static Map<String, String> read(Map<String, String> entries) {
    Map<String, String> notes = new HashMap<>();
    entries.forEach(
        (key, note) -> {
          if (key.startsWith(COLUMN)) {
            notes.put(key.substring(COLUMN.length()), note);
          }
        });
    String sparks = entries.getOrDefault(SPARK_SCHEMA, "");
    if (sparks.contains(FIRST_VERSION)) {
      for (StructField field : ((StructType) DataType.fromJson(sparks)).fields()) {
        if (field.metadata().contains(FIRST_VERSION)) {
          Metadata types = field.metadata().getMetadata(FIRST_VERSION);
          types
              .map()
              .keys()
              .foreach(
                  name ->
                      notes.putIfAbsent(
                          name, DataType.fromJson(types.getString(name)).catalogString()));
        }
      }
    }
    notes.values().removeIf(note -> !NOTE.matcher(note).matches());
    return notes;
  }

  /** The column that a note describes. */
  public static StructField field(String name, String note) {
    MetadataBuilder metadata = new MetadataBuilder();
    DataType type = TypeNames.SPARK.parse(part(note, 1).orElseThrow(), metadata);
    if (type instanceof VarcharType) {
      metadata.putString(DeclaredType.KEY, type.catalogString());
    }
    return new StructField(
        name, SparkValues.internal(type), part(note, 2).isEmpty(), metadata.build());
  }

  public static Optional<ZoneId> zone(String note) {
    return part(note, 3).map(ZoneId::of);
  }

  private static Optional<String> part(String note, int group) {
    return Optional.of(NOTE.matcher(note))
        .filter(Matcher::matches)
        .map(parts -> parts.group(group));
  }
}
