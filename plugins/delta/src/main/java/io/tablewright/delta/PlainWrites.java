package io.tablewright.delta;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.delta.log.Manifest;
import io.tablewright.support.parquet.ParquetOutput;
import io.tablewright.support.parquet.Timestamps;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.Partitions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Decides which writes are plain: Parquet files and a commit that lists them, with nothing else
 * that Delta would check, compute or be told to do. Those need no Spark, and write each row once.
 * Delta's own writer makes all others.
 */
final class PlainWrites {
  /** Delta's default. Its writer makes the commits that are due a checkpoint and a clean-up. */
  private static final int CHECKPOINT_INTERVAL = 10;

  private static final Pattern DELTA_SETTING =
      Pattern.compile("(?i)spark\\.(databricks\\.|(\\w+\\.)?delta\\.).*");

  /** Other names need column mapping, or would hide a partition's folder. */
  private static final Pattern COLUMN_NAME = Pattern.compile("(?!\\.)[^ ,;{}()\\n\\t=]+");

  /** The types whose values have one spelling, in a folder's name and in the log. */
  private static final Set<DataType> PARTITION_TYPES =
      Set.of(DataTypes.StringType, DataTypes.IntegerType, DataTypes.LongType, DataTypes.DateType);

  private final Engine engine;

  PlainWrites(Engine engine) {
    this.engine = engine;
  }

  boolean canCreate(StructType schema, List<String> partitionColumns) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (StructField field : schema.fields()) {
      boolean isPlain =
          names.add(field.name())
              && COLUMN_NAME.matcher(field.name()).matches()
              && Vector.holds(field.dataType())
              && !field.dataType().equals(DataTypes.TimestampNTZType)
              && !field.metadata().contains("delta.invariants")
              && (!partitionColumns.contains(field.name())
                  || PARTITION_TYPES.contains(field.dataType()));
      if (!isPlain) {
        return false;
      }
    }
    return List.of(schema.fieldNames()).containsAll(partitionColumns) && hasDefaultSettings();
  }

  /** The files of a version, if the next commit can be a plain one. */
  Optional<Manifest> after(DeltaData version) throws IOException {
    Optional<Manifest> files =
        version
            .manifest()
            .filter(Manifest::takesPlainCommits)
            .filter(all -> canCreate(version.schema(), all.partitionColumns()));
    return files.isPresent()
            && (version.version() + 1) % CHECKPOINT_INTERVAL != 0
            && engine.storage().hasRealFolders(version.location())
        ? files
        : Optional.empty();
  }

  /** Writes data files into a new folder, and counts their rows. */
  long write(Data data, Path folder, List<String> partitionColumns, Options options)
      throws IOException {
    long rows =
        ParquetOutput.write(
            data,
            folder,
            engine,
            Partitions.by(options, partitionColumns),
            Timestamps.TIMESTAMP_MICROS);
    if (rows == 0) {
      // The one file that stands for no rows lies in no partition, and the log has the columns.
      for (FileStatus file : FileTree.visible(engine.storage(), folder).values()) {
        FileTree.delete(engine.storage(), file.getPath());
      }
    }
    return rows;
  }

  private boolean hasDefaultSettings() {
    return engine.settings().keySet().stream()
        .filter(key -> !DeltaConnectorFactory.SPARK_SETTINGS.containsKey(key))
        .noneMatch(DELTA_SETTING.asMatchPredicate());
  }
}
