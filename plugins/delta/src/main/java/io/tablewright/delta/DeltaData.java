package io.tablewright.delta;

import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Statistics;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.delta.log.Definition;
import io.tablewright.delta.log.LogListing;
import io.tablewright.delta.log.Manifest;
import io.tablewright.support.batch.BatchSource;
import io.tablewright.support.batch.PartitionedData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.parquet.read.ParquetData;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of one version of a Delta table, or those in some of its files. */
final class DeltaData implements PartitionedData {
  private final Path location;
  private final long version;
  private final Engine engine;
  private final Options options;

  /** Nothing if only Delta can read the log. */
  private final Optional<Manifest> manifest;

  /** The files' rows by their stored names. Nothing if only Delta can read those. */
  private final Optional<ParquetData> stored;

  private @Nullable Data rows;

  private DeltaData(
      Path location, long version, Engine engine, Options options, Optional<Manifest> manifest) {
    this.location = location;
    this.version = version;
    this.engine = engine;
    this.options = options;
    this.manifest = manifest;
    this.stored =
        manifest
            .filter(files -> files.definition().hasPlainTypes())
            .map(files -> files.read(engine, options));
  }

  static DeltaData latest(Path location, Engine engine, Options options) throws IOException {
    LogListing log = LogListing.of(engine.storage(), location);
    return new DeltaData(
        location, log.latest(), engine, options, Manifest.of(engine.storage(), log, log.latest()));
  }

  static DeltaData at(Path location, long version, Engine engine, Options options)
      throws IOException {
    LogListing log = LogListing.of(engine.storage(), location);
    log.requireRebuildable(version);
    return new DeltaData(
        location, version, engine, options, Manifest.of(engine.storage(), log, version));
  }

  Path location() {
    return location;
  }

  @Override
  public Optional<String> origin() {
    return Optional.of("version " + version);
  }

  long version() {
    return version;
  }

  Optional<Manifest> manifest() {
    return manifest;
  }

  Definition definition() throws IOException {
    if (manifest.isPresent()) {
      return manifest.get().definition();
    }
    StructType schema = schema();
    Row detail =
        io.delta.tables.DeltaTable.forPath(engine.spark(), location.toString())
            .detail()
            .select("partitionColumns", "properties")
            .first();
    return Definition.described(schema, detail.getList(0), detail.getJavaMap(1));
  }

  @Override
  public StructType schema() throws IOException {
    return rows().schema();
  }

  @Override
  public Optional<Scan> scan(StructType columns) throws IOException {
    return rows().scan(columns);
  }

  @Override
  public OptionalLong rowCount() {
    return manifest.stream().mapToLong(Manifest::liveRows).findFirst();
  }

  /** From the files' footers, as the log rounds times and may hold decimals as doubles. */
  @Override
  public Map<String, Statistics> statistics(StructType columns) throws IOException {
    return rows().statistics(columns);
  }

  @Override
  public Dataset<Row> dataset() throws IOException {
    return stored.isPresent() ? BatchSource.dataset(engine, this) : rows().dataset();
  }

  private synchronized Data rows() throws IOException {
    if (rows == null) {
      rows =
          stored.isPresent()
              ? Select.as(engine, stored.get(), definition().schema())
              : Data.of(
                  engine
                      .spark(
                          Storage.display(location) + ", which has a feature that only Delta reads")
                      .read()
                      .format("delta")
                      .option("versionAsOf", version)
                      .load(location.toString()));
    }
    return rows;
  }

  @Override
  public StructType partitionColumns() throws IOException {
    StructType columns = new StructType();
    if (stored.isPresent()) {
      for (String name : stored.get().partitionColumns().fieldNames()) {
        columns = columns.add(schema().apply(stored.get().schema().fieldIndex(name)));
      }
    }
    return columns;
  }

  @Override
  public Data prune(Predicate<InternalRow> test) {
    return stored
        .map(all -> part(manifest.orElseThrow().only(all.prune(test).paths())))
        .orElse(this);
  }

  @Override
  public Optional<Overlap> overlap(Data data) {
    if (!(data instanceof DeltaData) || stored.isEmpty() || ((DeltaData) data).stored.isEmpty()) {
      return Optional.empty();
    }
    DeltaData other = (DeltaData) data;
    return Optional.of(manifest.orElseThrow().sharedWith(other.manifest.orElseThrow()))
        .filter(shared -> shared.size() > 0)
        .map(shared -> Overlap.of(without(shared), other.without(shared), part(shared)));
  }

  private Data without(Manifest files) {
    return part(manifest.orElseThrow().without(files));
  }

  DeltaData part(Manifest files) {
    return new DeltaData(location, version, engine, options, Optional.of(files));
  }
}
