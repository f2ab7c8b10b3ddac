package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.LoadableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.MarkingTable;
import io.tablewright.api.table.MergeableTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.api.table.VersionedTable;
import io.tablewright.delta.log.LogCounter;
import io.tablewright.support.folder.FolderSteps;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** A Delta table, at a path or in a catalog. */
abstract class DeltaTable
    implements ReadableTable,
        VersionedTable,
        FileCountableTable,
        MergeableTable,
        MarkingTable,
        LoadableTable {
  private final TableName name;
  private final Path location;
  private final Options options;
  private final Context context;

  DeltaTable(TableName name, Path location, Options options, Context context) {
    this.options = options;
    this.name = name;
    this.location = location;
    this.context = context;
  }

  @Override
  public TableName name() {
    return name;
  }

  @Override
  public Data read() throws IOException {
    return DeltaData.latest(location, context.engine(), options);
  }

  @Override
  public Table at(long version) {
    return new DeltaVersion(name, location, version, options, context.engine());
  }

  @Override
  public Work<List<Count>> counter(CountScope scope) {
    return LogCounter.of(location, scope);
  }

  @Override
  public void merge(StructType columns, Storage.Lookup<Data, Optional<Changes>> plan)
      throws IOException {
    new DeltaMerge(name, location, context, columns, plan).run();
  }

  @Override
  public void addColumns(StructType columns) throws IOException {
    merge(columns, stored -> Optional.empty());
  }

  @Override
  public LoadClaim claimLoad(Terms terms, boolean upserts) throws IOException {
    return FolderSteps.claimLoad(steps(), terms);
  }

  @Override
  public Staged stageAppend(Data data) throws IOException {
    return steps().append(data, Optional.empty());
  }

  @Override
  public Staged stageAppend(Data data, String token) throws IOException {
    return steps().append(data, Optional.of(token));
  }

  @Override
  public Claim claim(Terms terms) throws IOException {
    return FolderSteps.claim(steps(), terms);
  }

  @Override
  public List<Backup> backups() throws IOException {
    return steps().backups();
  }

  final DeltaSteps steps() throws IOException {
    return new DeltaSteps(name, location, options, context);
  }
}
