package io.tablewright.delta;
import io.tablewright.api.batch.Scan;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.SharingData;
import io.tablewright.delta.log.LogListing;
import io.tablewright.delta.log.Manifest;
import io.tablewright.support.scan.ParquetInput;
import io.tablewright.support.scan.PartitionValues;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of one version of a Delta table, or those in some of its files. */
final class DeltaData implements SharingData {
  private final LogListing log;
  private final Path location;
  private final long version;
  private final Engine engine;

  /** The version that these rows are a part of, if they are not all of it. */
  private final @Nullable DeltaData whole;

  private boolean isLogRead;
  private Optional<Manifest> manifest = Optional.empty();
  private @Nullable Dataset<Row> dataset;

  private DeltaData(
      LogListing log, Path location, long version, Engine engine, @Nullable DeltaData whole) {
    this.log = log;
    this.location = location;
    this.version = version;
    this.engine = engine;
    this.whole = whole;
  }

  static DeltaData latest(Path location, Engine engine) throws IOException {
    LogListing log = LogListing.of(engine.storage(), location);
    return new DeltaData(log, location, log.latest(), engine, null);
  }

  static DeltaData at(Path location, long version, Engine engine) throws IOException {
    LogListing log = LogListing.of(engine.storage(), location);
    log.requireRebuildable(version);
    return new DeltaData(log, location, version, engine, null);
  }

  Path location() {
    return location;
  }

  long version() {
    return version;
  }

  @Override
  public StructType schema() {
    return manifest().flatMap(Manifest::plainSchema).orElseGet(() -> dataset().schema());
  }

  @Override
  public Optional<Scan> scan(StructType columns) throws IOException {
    Optional<Manifest> files = manifest().filter(Manifest::isPlainParquet);
    return files.isEmpty()
        ? Optional.empty()
        : ParquetInput.of(engine, files.get().lengths())
            .scan(
                columns,
                new PartitionValues(files.get().partitionColumns(), files.get().partitionValues()));
  }

  @Override
  public Optional<Overlap> overlap(Data data) {
    if (!(data instanceof DeltaData)) {
      return Optional.empty();
    }
    DeltaData other = (DeltaData) data;
    return other
        .manifest()
        .flatMap(theirs -> manifest().map(ours -> ours.sharedWith(theirs)))
        .filter(shared -> shared.size() > 0)
        .map(shared -> Overlap.of(without(shared), other.without(shared), part(shared)));
  }

  @Override
  public synchronized Dataset<Row> dataset() {
    if (dataset == null) {
      dataset =
          whole != null
              ? ChosenFiles.read(whole.dataset(), manifest.orElseThrow())
              : engine
                  .spark()
                  .read()
                  .format("delta")
                  .option("versionAsOf", version)
                  .load(location.toString());
    }
    return dataset;
  }

  /** Nothing if only Delta can read the log. */
  synchronized Optional<Manifest> manifest() {
    if (!isLogRead) {
      manifest = Manifest.of(engine.storage(), log, version);
      isLogRead = true;
    }
    return manifest;
  }

  private Data without(Manifest files) {
    return part(manifest().orElseThrow().without(files));
  }

  Data part(Manifest files) {
    DeltaData part = new DeltaData(log, location, version, engine, this);
    part.manifest = Optional.of(files);
    part.isLogRead = true;
    return part;
  }
}
