package io.tablewright.delta;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.log.Manifest;
import io.tablewright.support.batch.RowChecksum;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.folder.FolderBackups;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A version's rows as plain Parquet, which needs neither the log nor files that VACUUM removes. */
final class DeltaBackup {
  private static final String TABLE = "table";
  private static final String VERSION = "version";

  private final TableName name;
  private final DeltaData version;
  private final FolderBackups backups;
  private final Engine engine;

  DeltaBackup(TableName name, DeltaData version, FolderBackups backups, Engine engine) {
    this.name = name;
    this.version = version;
    this.backups = backups;
    this.engine = engine;
  }

  /** What a table must have to take a backup's rows. */
  static String layout(DeltaData version) throws IOException {
    return "Delta " + Schemas.describe(version.schema());
  }

  Backup make(String exchange, Backup.Builder draft) throws IOException {
    Optional<Manifest> plain = version.manifest().filter(DeltaBackup::isPlainParquet);
    return plain.isPresent() ? copy(plain.get(), exchange, draft) : rewrite(exchange, draft);
  }

  /** A backup that only names the version, and lasts as long as Delta keeps that. */
  Backup refer(String exchange, Backup.Builder draft) throws IOException {
    Fields manifest =
        new Fields().put(TABLE, version.definition().id()).put(VERSION, version.version());
    return backups.refer(
        exchange,
        Map.of(),
        layout(version),
        manifest,
        draft.rows(version.rowCount().orElseThrow()));
  }

  /** The rows of the version that such a backup names, with NULL in the columns added since. */
  Data referredBy(Backup backup) throws IOException {
    Fields manifest = backups.manifest(backup);
    String what = "backup " + backup.id() + " of " + name;
    if (!manifest.get(TABLE).equals(version.definition().id())) {
      throw TablewrightException.refused(
          what, "it belongs to an earlier table in this place", "Choose another with --backup");
    }
    DeltaData earlier =
        DeltaData.at(
            version.location(), Long.parseLong(manifest.get(VERSION)), engine, Options.NONE);
    Set<Path> files = earlier.manifest().orElseThrow().partitionValues().keySet();
    if (engine.storage().each(files, engine.storage()::status).contains(Optional.empty())) {
      throw TablewrightException.refused(
          what,
          "VACUUM has removed files of its version " + earlier.version(),
          "Choose another with --backup");
    }
    StructType columns = earlier.schema();
    for (StructField added : Schemas.bare(version.schema()).fields()) {
      columns = ColumnNames.indexOf(columns, added.name()) < 0 ? columns.add(added) : columns;
    }
    return Select.byName(engine, earlier, columns);
  }

  /** Whether the files alone give the rows, once folders' names hold the partition values. */
  private static boolean isPlainParquet(Manifest files) {
    return !files.definition().isMapped()
        && !files.hasDeletedRows()
        && files.partitionValues().values().stream()
            .noneMatch(values -> values.containsValue(Partitions.NULL));
  }

  private Backup copy(Manifest manifest, String exchange, Backup.Builder draft) throws IOException {
    Storage storage = engine.storage();
    Map<Path, Map<String, @Nullable String>> values = manifest.partitionValues();
    List<FileStatus> found =
        storage.each(values.keySet(), path -> storage.fileSystem(path).getFileStatus(path));
    Map<String, FileStatus> files = new TreeMap<>();
    for (Map<String, @Nullable String> texts : values.values()) {
      Map<String, String> partition = new LinkedHashMap<>();
      texts.forEach((column, text) -> partition.put(column, text == null ? Partitions.NULL : text));
      String folder = partition.isEmpty() ? "" : Partitions.path(partition) + "/";
      files.put(
          folder + String.format(Locale.ROOT, "part-%05d.parquet", files.size()),
          found.get(files.size()));
    }
    draft.rows(ParquetFooter.rows(storage, found));
    return backups.copy(exchange, files, layout(version), new Fields(), draft);
  }

  private Backup rewrite(String exchange, Backup.Builder draft) throws IOException {
    Path folder = backups.pending(exchange);
    RowChecksum checksum = new RowChecksum(engine, version);
    long rows = ParquetOutput.write(checksum.rows(), folder, engine, Options.NONE);
    if (checksum.value()
        != RowChecksum.of(engine, ParquetData.in(engine, folder, version.schema()))) {
      throw TablewrightException.failed(
          name, "its backup does not read back the same", "Check the storage, and run again");
    }
    return backups.adopt(exchange, layout(version), draft.rows(rows));
  }
}
