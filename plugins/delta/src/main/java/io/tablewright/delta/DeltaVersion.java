package io.tablewright.delta;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.log.LogCounter;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** One version of a Delta table: {@code TABLE@N}. */
final class DeltaVersion implements ReadableTable, FileCountableTable {
  private final TableName name;
  private final Path location;
  private final long version;
  private final Options options;
  private final Engine engine;

  DeltaVersion(TableName name, Path location, long version, Options options, Engine engine) {
    this.name = name.at(version);
    this.location = location;
    this.version = version;
    this.options = options;
    this.engine = engine;
  }

  @Override
  public TableName name() {
    return name;
  }

  @Override
  public Data read() throws IOException {
    return DeltaData.at(location, version, engine, options);
  }

  @Override
  public Work<List<Count>> counter(CountScope scope) {
    return LogCounter.ofVersion(location, version);
  }
}
