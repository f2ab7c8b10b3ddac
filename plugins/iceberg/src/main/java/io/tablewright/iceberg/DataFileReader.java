package io.tablewright.iceberg;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteFilter;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.IdentityPartitionConverters;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.PlannedDataReader;
import org.apache.iceberg.data.orc.GenericOrcReader;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.orc.ORC;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.PartitionUtil;

/** Reads data files by field id, with Iceberg's readers, and leaves out their deleted rows. */
final class DataFileReader {
  /** A delete file may serve many data files, and is kept in memory up to this size in all. */
  private static final long KEPT_BYTES = 64 << 20;

  private final FileIO io;
  private final FileSettings settings;
  private final DeleteLoader deletes;

  DataFileReader(FileIO io, FileSettings settings) {
    this.io = io;
    this.settings = settings;
    this.deletes = new KeepingLoader(io);
  }

  static boolean hasEqualityDeletes(FileScanTask task) {
    return task.deletes().stream()
        .anyMatch(delete -> delete.content() == FileContent.EQUALITY_DELETES);
  }

  /** The records start with the given columns, and may have more. */
  CloseableIterable<Record> read(FileScanTask task, Schema columns) {
    DeleteFilter<Record> filter =
        new GenericDeleteFilter(io, task, settings.everyColumn, columns) {
          @Override
          protected DeleteLoader newDeleteLoader() {
            return deletes;
          }
        };
    return filter.filter(open(task, filter.requiredSchema()));
  }

  /** The rows of a whole file that has deletes. */
  long count(FileScanTask task) throws IOException {
    long[] rows = {0};
    if (hasEqualityDeletes(task)) {
      try (CloseableIterable<Record> records = read(task, new Schema())) {
        records.forEach(record -> rows[0]++);
      }
      return rows[0];
    }
    long stored = task.file().recordCount();
    PositionDeleteIndex deleted =
        deletes.loadPositionDeletes(task.deletes(), task.file().location());
    if (!deleted.isEmpty()) {
      deleted.forEach(position -> rows[0] += position < stored ? 1 : 0);
    }
    return stored - rows[0];
  }

  private CloseableIterable<Record> open(FileScanTask task, Schema columns) {
    InputFile file = io.newInputFile(task.file().location());
    Map<Integer, ?> constants =
        PartitionUtil.constantsMap(task, IdentityPartitionConverters::convertConstant);
    switch (task.file().format()) {
      case PARQUET:
        return Parquet.read(file)
            .project(columns)
            .withNameMapping(settings.names)
            .split(task.start(), task.length())
            .createReaderFunc(
                (MessageType stored) ->
                    GenericParquetReaders.buildReader(columns, stored, constants))
            .build();
      case AVRO:
        return Avro.read(file)
            .project(columns)
            .withNameMapping(settings.names)
            .split(task.start(), task.length())
            .createResolvingReader(wanted -> PlannedDataReader.create(wanted, constants))
            .build();
      case ORC:
        Set<Integer> notStored = new HashSet<>(constants.keySet());
        notStored.addAll(MetadataColumns.metadataFieldIds());
        return ORC.read(file)
            .project(TypeUtil.selectNot(columns, notStored))
            .withNameMapping(settings.names)
            .split(task.start(), task.length())
            .createReaderFunc(stored -> GenericOrcReader.buildReader(columns, stored, constants))
            .build();
      default:
        throw TablewrightException.invalid(
            task.file().location(),
            "its format is " + task.file().format(),
            "Rewrite it as Parquet");
    }
  }

  private static final class KeepingLoader extends BaseDeleteLoader {
    private final Map<String, Object> kept = new HashMap<>();
    private long bytes;

    KeepingLoader(FileIO io) {
      // In the caller's thread, as Iceberg would wait for its own pool in steps of 10 ms.
      super(delete -> io.newInputFile(delete.location()), MoreExecutors.newDirectExecutorService());
    }

    @Override
    protected boolean canCache(long size) {
      return size < KEPT_BYTES;
    }

    @Override
    @SuppressWarnings("unchecked")
    protected synchronized <V> V getOrLoad(String key, Supplier<V> loader, long size) {
      if (!kept.containsKey(key)) {
        if (bytes + size > KEPT_BYTES) {
          kept.clear();
          bytes = 0;
        }
        kept.put(key, loader.get());
        bytes += size;
      }
      return (V) requireNonNull(kept.get(key));
    }
  }
}
