package io.tablewright.hive;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.folder.FolderPublisher;
import io.tablewright.support.folder.FolderTable;
import io.tablewright.support.folder.Publisher;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Makes a catalog table: its folder is published first, and then registered. */
final class HiveCreation implements Publisher {
  static final String DEFINITION = "definition";

  private final FolderTable folder;
  private final Workspace workspace;
  private final Storage storage;
  private final CatalogTable target;
  private final FolderPublisher files;

  /** What stands between the name and the location in CREATE TABLE. */
  private final String definition;

  HiveCreation(FolderTable folder, CatalogTable target, FolderPublisher files, String definition) {
    this.folder = folder;
    this.workspace = folder.workspace();
    this.storage = workspace.storage();
    this.target = target;
    this.files = files;
    this.definition = definition;
  }

  /** A format with a log of its own tells its columns itself. */
  static String definition(String format, StructType schema, Options options) {
    if (!format.equals("parquet")) {
      return "USING " + format;
    }
    List<String> partitions = options.get(ParquetOutput.PARTITION_BY);
    return Stream.of(schema.fields())
            .map(DeclaredType::kept)
            .map(
                field ->
                    SqlQuoting.identifier(field.name())
                        + " "
                        + (DeclaredType.maxCharacters(field) == DeclaredType.UNLIMITED
                            ? field.dataType().sql()
                            : DeclaredType.of(field)))
            .collect(joining(", ", "(", ") USING parquet"))
        + (partitions.isEmpty()
            ? ""
            : partitions.stream()
                .map(SqlQuoting::identifier)
                .collect(joining(", ", " PARTITIONED BY (", ")")))
        + RequiredColumns.clause(schema);
  }

  @Override
  public Map<String, String> prepare(String exchange) throws IOException {
    Map<String, String> details = new HashMap<>(files.prepare(exchange));
    details.put(DEFINITION, definition);
    return details;
  }

  @Override
  public boolean publish(Journal journal, Guard guard) throws IOException {
    if ((target.find().isPresent() && isUntouched(journal)) || !files.publish(journal, guard)) {
      return false;
    }
    if (target.find().isEmpty()) {
      guard.check();
      register();
    }
    CatalogEntry table = target.entry();
    if (!liesHere(table)) {
      return false;
    }
    // One call registers them all, so that all rows show at once.
    target.catalog.addPartitions(table, unregistered(table));
    target.catalog.makeManaged(table);
    return true;
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return files.isUntouched(journal);
  }

  /** A new table shows once it and its partitions are registered. Until then it is taken back. */
  @Override
  public boolean takeBack(Journal journal) throws IOException {
    if (files.takeBack(journal)) {
      return true;
    }
    if (!folder.owns(journal)) {
      return false;
    }
    Optional<CatalogEntry> table = target.find().filter(this::liesHere);
    if (table.isPresent()) {
      if (unregistered(table.get()).isEmpty() || !target.catalog.folders(table.get()).isEmpty()) {
        return false;
      }
      // It is not managed yet, so its files stay.
      folder.context().engine().spark().sql("DROP TABLE " + table.get().identifier());
    }
    files.unpublish(journal);
    return true;
  }

  @Override
  public void finish(Journal journal) throws IOException {
    files.finish(journal);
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
      partitions.keySet().removeAll(target.catalog.folders(table).keySet());
    }
    return partitions;
  }

  private void register() {
    String table =
        SqlQuoting.identifier(
            CatalogName.SESSION_CATALOG, target.name.database(), target.name.table());
    String location = "'" + workspace.table().toString().replaceAll("[\\\\']", "\\\\$0") + "'";
    folder
        .context()
        .engine()
        .spark()
        .sql(String.join(" ", "CREATE TABLE", table, definition, "LOCATION", location));
  }
}
