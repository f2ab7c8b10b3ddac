package io.tablewright.iceberg;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.LoadableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.KeyedTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.api.table.VersionedTable;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.exchange.Exchange;
import java.io.IOException;
import java.util.List;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.UpdateSchema;
import org.apache.spark.sql.types.StructType;

/** An Iceberg table, wherever its current metadata is noted. */
final class IcebergTable
    implements ReadableTable, VersionedTable, FileCountableTable, LoadableTable, KeyedTable {
  private final TableName name;
  private final TableHome home;
  private final Options options;
  private final Context context;

  IcebergTable(TableName name, TableHome home, Options options, Context context) {
    this.name = name;
    this.home = home;
    this.options = options;
    this.context = context;
  }

  @Override
  public TableName name() {
    return name;
  }

  @Override
  public List<Path> paths() throws IOException {
    return List.of(context.engine().storage().document(home.location().toString()));
  }

  @Override
  public Data read() throws IOException {
    TableState state = home.reader().run(context.engine().storage());
    state.assumption.ifPresent(assumption -> context.say(name + ": " + assumption));
    return IcebergData.current(state, context.engine());
  }

  @Override
  public List<String> primaryKey() throws IOException {
    return List.copyOf(
        new TreeSet<>(
            home.reader()
                .run(context.engine().storage())
                .metadata
                .schema()
                .identifierFieldNames()));
  }

  @Override
  public Table at(long version) {
    return new AtSnapshot(version);
  }

  @Override
  public Work<List<Count>> counter(CountScope scope) {
    Work<TableState> reader = home.reader();
    return storage -> new SnapshotCounter(reader.run(storage), storage).ancestry(scope);
  }

  @Override
  public Staged stageAppend(Data data) throws IOException {
    IcebergSteps steps = steps(false);
    return Exchange.write(
        name, steps.store(), steps, context, exchange -> steps.stageAppend(exchange, data));
  }

  @Override
  public Claim claim(Terms terms) throws IOException {
    IcebergSteps steps = steps(true);
    return Exchange.claim(name, steps.store(), steps, terms, context);
  }

  @Override
  public LoadClaim claimLoad(Terms terms, boolean upserts) throws IOException {
    IcebergSteps steps = steps(upserts);
    return Exchange.load(name, steps.store(), steps, terms, context);
  }

  @Override
  public void addColumns(StructType columns) throws IOException {
    BaseTable table = new BaseTable(home.operations(), name.reference());
    UpdateSchema update = table.updateSchema();
    IcebergTypes.toIceberg(Schemas.bare(columns)).columns().stream()
        .filter(column -> table.schema().caseInsensitiveFindField(column.name()) == null)
        .forEach(column -> update.addColumn(null, column.name(), column.type()));
    update.commit();
  }

  @Override
  public List<Backup> backups() throws IOException {
    return new TableCommits(name, home.operations()).backups();
  }

  private IcebergSteps steps(boolean needsUnchanged) throws IOException {
    return new IcebergSteps(name, home.operations(), needsUnchanged, options, context.engine());
  }

  /** {@code TABLE@N}, with the columns that the table had then. */
  private final class AtSnapshot implements ReadableTable, FileCountableTable {
    private final long id;

    AtSnapshot(long id) {
      this.id = id;
    }

    @Override
    public TableName name() {
      return name.at(id);
    }

    @Override
    public List<Path> paths() throws IOException {
      return IcebergTable.this.paths();
    }

    @Override
    public Data read() throws IOException {
      TableState state = home.reader().run(context.engine().storage());
      return IcebergData.at(state, state.snapshot(name, id), context.engine());
    }

    @Override
    public Work<List<Count>> counter(CountScope scope) {
      return ofSnapshot(home.reader(), name, id);
    }
  }

  private static Work<List<Count>> ofSnapshot(Work<TableState> reader, TableName name, long id) {
    return storage -> {
      TableState state = reader.run(storage);
      return List.of(new SnapshotCounter(state, storage).count(state.snapshot(name, id)));
    };
  }
}
