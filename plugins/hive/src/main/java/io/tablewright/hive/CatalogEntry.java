package io.tablewright.hive;

import com.google.auto.value.AutoValue;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.storage.TableFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What the metastore says of a table. */
@AutoValue
abstract class CatalogEntry {
  static final String ICEBERG = "iceberg";

  abstract String database();

  abstract String table();

  abstract boolean isView();

  /** In lower case: {@code hive} for a table with a SerDe, else the name of Spark's data source. */
  abstract String provider();

  abstract Layout layout();

  abstract List<String> partitionColumns();

  abstract boolean isBucketed();

  /** With the name, it tells a table from an earlier one that was dropped. */
  abstract long createdAt();

  /** Whether the metastore, rather than the folders, says which partitions there are. */
  abstract boolean registersPartitions();

  abstract Map<String, String> properties();

  static CatalogEntry of(
      String database,
      String table,
      boolean isView,
      String provider,
      Layout layout,
      List<String> partitionColumns,
      boolean isBucketed,
      long createdAt,
      boolean registersPartitions,
      Map<String, String> properties) {
    return new AutoValue_CatalogEntry(
        database,
        table,
        isView,
        provider,
        layout,
        partitionColumns,
        isBucketed,
        createdAt,
        registersPartitions,
        properties);
  }

  /** By a table's properties, as Spark takes an Iceberg table for one with a SerDe. */
  static boolean isIceberg(Map<String, String> properties) {
    return properties.getOrDefault("table_type", "").equalsIgnoreCase(ICEBERG)
        || properties.getOrDefault("storage_handler", "").endsWith(".HiveIcebergStorageHandler");
  }

  final String identifier() {
    return SqlQuoting.identifier(CatalogName.SESSION_CATALOG, database(), table());
  }

  final boolean isPartitioned() {
    return !partitionColumns().isEmpty();
  }

  /** Spark's name for the format of the files, or else the name of Hive's input format. */
  final String format() {
    if (!hasSerde()) {
      return provider();
    }
    String format = layout().inputFormat();
    return format.endsWith(".MapredParquetInputFormat")
        ? "parquet"
        : format.endsWith(".OrcInputFormat") ? "orc" : format;
  }

  /** Whether its SerDe reads lines of text. */
  final boolean isText() {
    return hasSerde() && layout().inputFormat().endsWith("TextInputFormat");
  }

  final boolean hasSerde() {
    return provider().equals("hive");
  }

  /** A setting of the table or, failing that, of its SerDe: Hive looks in both. */
  final String setting(String key, String fallback) {
    return properties().getOrDefault(key, layout().options().getOrDefault(key, fallback));
  }

  /** Why Spark would read this table wrongly, or not at all, if that is so. */
  final Optional<String> obstacle() {
    String format = layout().inputFormat().toLowerCase(Locale.ROOT);
    if (Boolean.parseBoolean(setting("transactional", setting("TRANSACTIONAL", "")))) {
      return Optional.of(TableFormat.HIVE_ACID.whyNotFiles());
    }
    if (hasSerde() && format.contains("hoodie")) {
      return Optional.of(TableFormat.HUDI.whyNotFiles());
    }
    if (hasSerde()
        && format.contains("symlink")
        && layout().serde().toLowerCase(Locale.ROOT).contains("parquet")) {
      return Optional.of(
          "its folder holds lists of files, which Spark does not follow. Read it through Hive.");
    }
    return Optional.empty();
  }

  /** Where and how a table or one of its partitions is stored. */
  @AutoValue
  abstract static class Layout {
    abstract @Nullable Path location();

    abstract String inputFormat();

    abstract String serde();

    /** The SerDe's properties, or the data source's options. */
    abstract Map<String, String> options();

    static Layout of(
        @Nullable Path location, String inputFormat, String serde, Map<String, String> options) {
      return new AutoValue_CatalogEntry_Layout(location, inputFormat, serde, options);
    }
  }
}
