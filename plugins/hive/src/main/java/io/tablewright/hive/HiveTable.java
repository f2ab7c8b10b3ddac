package io.tablewright.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.LoadableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.CountableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.ColumnDefaults;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.folder.Appends;
import io.tablewright.support.folder.FolderSteps;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.parquet.read.ParquetData;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** A table in the metastore that is a folder of files, or one for each partition. */
final class HiveTable implements ReadableTable, FileCountableTable, CountableTable, LoadableTable {
  private final Impala impala;
  private final Options options;
  private final TableName name;
  private final CatalogEntry entry;
  private final Supplier<SparkCatalog> catalog;
  private final Context context;

  HiveTable(
      TableName name,
      CatalogEntry entry,
      Supplier<SparkCatalog> catalog,
      Impala impala,
      Options options,
      Context context) {
    this.impala = impala;
    this.options = options;
    this.name = name;
    this.entry = entry;
    this.catalog = catalog;
    this.context = context;
  }

  @Override
  public TableName name() {
    return name;
  }

  @Override
  public List<Path> paths() {
    return folders().paths();
  }

  @Override
  public Data read() throws IOException {
    Engine engine = context.engine();
    TableFolders folders = folders();
    List<FileStatus> entries = folders.entries(engine.storage());
    StructType declared = CatalogRows.schema(engine, entry);
    Optional<Map<String, FileStatus>> files =
        TableSnapshot.isPlainParquet(entry, declared)
                && (!entry.isPartitioned() || entry.registersPartitions())
            ? folders.parquetFiles(engine.storage(), entries, catalog.get().folders(entry))
            : Optional.empty();
    if (files.isPresent()) {
      for (Path folder : folders.paths()) {
        // On a cluster, it refuses a folder that only the driver can reach.
        engine.storage().path(folder.toString());
      }
      return ParquetData.of(engine, files.get(), ColumnDefaults.without(declared), options);
    }
    Set<String> appends =
        entries.stream()
            .flatMap(file -> Appends.exchangeOf(file.getPath()).stream())
            .collect(toSet());
    return Data.of(CatalogRows.read(engine, entry, Optional.of(appends)));
  }

  @Override
  public Work<List<Count>> counter(CountScope scope) {
    return folders();
  }

  @Override
  public Count count() {
    return Count.of(CatalogRows.count(context.engine(), entry), Count.Method.QUERY);
  }

  @Override
  public Staged stageAppend(Data data) throws IOException {
    return steps(Terms.builder(Terms.Purpose.WRITE).build(), List.of()).append(data);
  }

  @Override
  public Claim claim(Terms terms) throws IOException {
    return FolderSteps.claim(steps(terms, List.of()), terms);
  }

  @Override
  public Optional<Claim> claimPartitions(Terms terms, List<Map<String, String>> partitions)
      throws IOException {
    return Optional.of(FolderSteps.claim(steps(terms, partitions), terms));
  }

  @Override
  public List<Backup> backups() throws IOException {
    return steps(Terms.builder(Terms.Purpose.WRITE).build(), List.of()).backups();
  }

  @Override
  public LoadClaim claimLoad(Terms terms, boolean upserts) throws IOException {
    if (upserts) {
      throw FolderSteps.cannotUpsert(name);
    }
    return FolderSteps.claimLoad(steps(terms, List.of()), terms);
  }

  @Override
  public void addColumns(StructType columns) {
    context
        .engine()
        .spark()
        .sql(
            "ALTER TABLE "
                + entry.identifier()
                + " ADD COLUMNS ("
                + Schemas.bare(columns).toDDL()
                + ")");
  }

  private HiveSteps steps(Terms terms, List<Map<String, String>> partitions) throws IOException {
    Optional<String> obstacle = HiveFiles.obstacle(entry);
    if (obstacle.isPresent()) {
      throw TablewrightException.invalid(
          name, obstacle.get(), "Write it through Hive or Spark SQL");
    }
    return new HiveSteps(name, home(), terms, partitions, impala, options, context);
  }

  /** The table's own folder, also while an exchange has it point at staged rows. */
  private Path home() {
    Path location = requireNonNull(entry.layout().location());
    return Workspace.owner(location).orElse(location);
  }

  private TableFolders folders() {
    return TableFolders.of(name, entry, catalog.get());
  }
}
