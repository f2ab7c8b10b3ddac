package io.tablewright.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.DeclaredType;
import io.tablewright.support.Sql;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.parquet.ParquetOutput;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.FolderSteps;
import io.tablewright.support.workspace.Partitions;
import io.tablewright.support.workspace.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Makes a catalog table: its folder is published first, and then registered. */
class CatalogSteps extends FolderSteps {

  private static final String DEFINITION = "definition";

  final Impala impala;
  final SparkCatalog catalog;

  CatalogSteps(TableName name, Path home, Impala impala, Context context) throws IOException {
    // On a cluster, it refuses a folder that only the driver can reach.
    super(name, context.engine().storage().path(home.toString()), context);
    this.impala = impala;
    this.catalog = new SparkCatalog(context.engine().spark());
  }

  final Staged create(Data data, Options options) throws IOException {
    String format = options.get(CreatingConnector.FORMAT).toLowerCase(Locale.ROOT);
    if (!format.equals("parquet") && context.tables().adopter(format).isEmpty()) {
      throw TablewrightException.invalid(
          name,
          "a new table cannot have the format " + format,
          "Choose parquet or delta, or create the table with sql and append to it");
    }
    return stageNew(
        folder -> {
          if (find().isEmpty() && !FileTree.visible(storage, workspace.table()).isEmpty()) {
            throw TablewrightException.invalid(
                name, "its folder " + name.location() + " already holds files", "Move them away");
          }

          plan(DEFINITION, definition(format, data.schema(), options));
          Options chosen = format.equals("parquet") ? ParquetOutput.keepingInt96(options) : options;
          try (Staged files = context.tables().stageNew(folder.toString(), format, data, chosen)) {
            Outcome outcome = files.commit();
            if (!outcome.equals(Outcome.COMMITTED)) {
              // That commit was out of sight, so its own words would mislead.
              throw new IOException(name + " cannot be staged: " + outcome.reason());
            }
            return files.rows();
          }
        });
  }

  /** A format with a log of its own tells its columns itself. */
  private static String definition(String format, StructType schema, Options options) {
    if (!format.equals("parquet")) {
      return "USING " + format;
    }
    List<String> partitions = options.get(ParquetOutput.PARTITION_BY);
    return Stream.of(schema.fields())
            .map(DeclaredType::kept)
            .map(
                field ->
                    Sql.identifier(field.name())
                        + " "
                        + (DeclaredType.maxCharacters(field) == DeclaredType.UNLIMITED
                            ? field.dataType().sql()
                            : DeclaredType.of(field)))
            .collect(joining(", ", "(", ") USING parquet"))
        + (partitions.isEmpty()
            ? ""
            : partitions.stream()
                .map(Sql::identifier)
                .collect(joining(", ", " PARTITIONED BY (", ")")))
        + RequiredColumns.clause(schema);
  }

  @Override
  public boolean exchange(Journal journal, Guard guard) throws IOException {
    if (!journal.details().containsKey(DEFINITION)) {
      return super.exchange(journal, guard);
    }
    if ((find().isPresent() && isUntouched(journal)) || !super.exchange(journal, guard)) {
      return false;
    }
    if (find().isEmpty()) {
      guard.check();
      register(journal);
    }
    CatalogEntry table = entry();
    if (!liesHere(table)) {
      return false;
    }
    // In one call, so that all rows show at once.
    catalog.addPartitions(table, unregistered(table));
    catalog.makeManaged(table);
    return true;
  }

  /** A new table shows once it and its partitions are registered. Until then it is taken back. */
  @Override
  public boolean takeBack(Journal journal) throws IOException {
    if (super.takeBack(journal)) {
      return true;
    }
    if (!journal.details().containsKey(DEFINITION) || !isOwn(journal)) {
      return false;
    }
    Optional<CatalogEntry> table = find().filter(this::liesHere);
    if (table.isPresent()) {
      if (unregistered(table.get()).isEmpty() || !catalog.folders(table.get()).isEmpty()) {
        return false;
      }
      // It is not managed yet, so its files stay.
      context.engine().spark().sql("DROP TABLE " + table.get().identifier());
    }
    unpublish(journal);
    return true;
  }

  private boolean liesHere(CatalogEntry table) {
    try {
      Path location = requireNonNull(table.layout().location());
      return Workspace.of(storage, location).table().equals(workspace.table());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** The partitions that have files and are not in the catalog. */
  private Map<String, Path> unregistered(CatalogEntry table) throws IOException {
    Map<String, Path> partitions = new TreeMap<>();
    if (table.isPartitioned()) {
      for (String file : FileTree.visible(storage, workspace.table()).keySet()) {
        String path = Partitions.of(file);
        partitions.put(path, FileTree.child(requireNonNull(table.layout().location()), path));
      }
      partitions.remove("");
      partitions.keySet().removeAll(catalog.folders(table).keySet());
    }
    return partitions;
  }

  private void register(Journal journal) {
    context
        .engine()
        .spark()
        .sql(
            String.join(
                " ",
                "CREATE TABLE",
                Sql.identifier(CatalogName.SESSION_CATALOG, name.database(), name.table()),
                journal.detail(DEFINITION),
                "LOCATION",
                "'" + workspace.table().toString().replaceAll("[\\\\']", "\\\\$0") + "'"));
  }

  @Override
  public final void announce() throws IOException {
    CatalogEntry table = entry();
    context.engine().spark().catalog().refreshTable(table.identifier());
    if (context.tables().adopter(table.provider()).isEmpty()) {
      impala.confirm(name, table, () -> CatalogRows.count(context.engine(), table));
    }
  }

  final Optional<CatalogEntry> find() {
    return catalog.entry(name.database(), name.table());
  }

  final CatalogEntry entry() {
    return find()
        .orElseThrow(() -> TablewrightException.failed(name, "it was dropped", "Create it again"));
  }
}
