package io.tablewright.iceberg;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.parquet.InternalWriter;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.shaded.org.apache.parquet.schema.MessageType;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Writes one split as Parquet files of a table, by its partitioning and its properties. They all
 * lie in one folder, as Iceberg finds a file's partition in its manifest.
 */
final class DataFileWriter {
  private static final String CODEC = TableProperties.PARQUET_COMPRESSION;

  /** What an open file takes in memory beside its rows, and for each column. */
  private static final long FILE_BYTES = 1 << 20;

  private static final long COLUMN_BYTES = 64 << 10;

  private final FileIO io;
  private final Settings settings;
  private final Schema schema;
  private final Map<PartitionKey, DataWriter<StructLike>> open = new HashMap<>();
  private final List<DataFile> written = new ArrayList<>();

  private DataFileWriter(FileIO io, Settings settings) {
    this.io = io;
    this.settings = settings;
    this.schema = settings.schema;
  }

  /** The folder for the files of one write. */
  static String folder(String location, Map<String, String> properties, String write) {
    String data =
        properties.getOrDefault(
            TableProperties.WRITE_DATA_LOCATION, location.replaceFirst("/*$", "/data"));
    return data.replaceFirst("/*$", "/") + write;
  }

  /** Fits rows to the columns that a table's files are to have, and writes them into a folder. */
  static List<DataFile> write(
      Object table,
      TableMetadata metadata,
      Schema schema,
      Data data,
      String folder,
      Options options,
      Engine engine)
      throws IOException {
    if (options.has(ParquetOutput.TIMESTAMPS)) {
      throw TablewrightException.invalid(
          "--timestamps", "it has no effect on " + table, "Leave it out");
    }

    PartitionSpec spec = metadata.spec();
    Map<String, String> properties = new HashMap<>(metadata.properties());
    if (options.has(ParquetOutput.COMPRESSION)) {
      properties.put(
          CODEC, options.get(ParquetOutput.COMPRESSION).name().replace("NONE", "UNCOMPRESSED"));
    }
    MetricsConfig metrics =
        MetricsConfig.forTable(TableState.of(metadata, engine.storage()).table());
    Data fitted =
        Conformer.into(engine, table, IcebergTypes.toSpark(schema.asStruct()), data, options);
    FileAccess.makeLikeParents(engine.storage(), List.of(engine.storage().path(folder)));
    List<DataFile> files = new ArrayList<>();
    Batches.of(engine, fitted)
        .map("Writing", new Settings(folder, schema, spec, properties, metrics))
        .forEach(files::addAll);
    return files;
  }

  static long rows(List<DataFile> files) {
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }

  private List<DataFile> drain(BatchReader batches) throws IOException {
    Runtime jvm = Runtime.getRuntime();
    long budget = jvm.maxMemory() / 6 / jvm.availableProcessors();
    long target =
        PropertyUtil.propertyAsLong(
            settings.properties,
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
            TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
    long overhead = FILE_BYTES + COLUMN_BYTES * schema.columns().size();
    VectorRecords records = new VectorRecords(schema);
    StructLike record = GenericRecord.create(schema);
    PartitionKey key = new PartitionKey(settings.spec, schema);
    Vector[] columns = new Vector[schema.columns().size()];
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      for (int i = 0; i < columns.length; i++) {
        columns[i] = batches.column(i);
      }
      for (int row = 0; row < rows; row++) {
        records.fill(record, columns, row);
        key.partition(record);
        DataWriter<StructLike> file = open.get(key);
        if (file == null) {
          if (open.size() * overhead > budget) {
            closeIf(any -> true);
          }
          file = start(key.copy());
        }
        file.write(record);
      }
      closeIf(file -> file.length() >= Math.min(target, budget / open.size() * 2));
    }
    closeIf(any -> true);
    return written;
  }

  private DataWriter<StructLike> start(PartitionKey key) throws IOException {
    DataWriter<StructLike> file =
        Parquet.writeData(io.newOutputFile(settings.folder + "/" + UUID.randomUUID() + ".parquet"))
            .schema(schema)
            .setAll(settings.properties)
            .metricsConfig(settings.metrics)
            .withSpec(settings.spec)
            .withPartition(settings.spec.fields().isEmpty() ? null : key)
            .createWriterFunc(
                (Schema columns, MessageType stored) ->
                    InternalWriter.createWriter(columns, stored))
            .build();
    open.put(key, file);
    return file;
  }

  private void closeIf(Predicate<DataWriter<StructLike>> test) throws IOException {
    for (PartitionKey key :
        open.keySet().stream().filter(each -> test.test(open.get(each))).collect(toList())) {
      DataWriter<StructLike> file = requireNonNull(open.remove(key));
      file.close();
      written.add(file.toDataFile());
    }
  }

  /**
   * A class, as a lambda that holds Iceberg's types cannot be deserialized once those are
   * relocated.
   */
  private static final class Settings implements Batches.SplitWork<List<DataFile>> {
    private static final long serialVersionUID = 1;

    final String folder;
    final Schema schema;
    final PartitionSpec spec;
    final Map<String, String> properties;
    final MetricsConfig metrics;

    Settings(
        String folder,
        Schema schema,
        PartitionSpec spec,
        Map<String, String> properties,
        MetricsConfig metrics) {
      this.folder = folder;
      this.schema = schema;
      this.spec = spec;
      this.properties = properties;
      this.metrics = metrics;
    }

    @Override
    public List<DataFile> run(int split, BatchReader rows, Storage storage) throws IOException {
      return new DataFileWriter(new StorageFileIO(storage), this).drain(rows);
    }
  }
}
