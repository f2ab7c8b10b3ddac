package io.tablewright.iceberg;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.AdoptingConnector;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.connector.PathConnector.Evidence;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Iceberg tables at a folder or a metadata file, and those that the Hive connector hands on. */
final class IcebergConnector implements PathConnector, AdoptingConnector, CreatingConnector {
  private final String connection;
  private final Context context;
  private final Storage storage;

  IcebergConnector(String connection, Context context) {
    this.connection = connection;
    this.context = context;
    this.storage = context.engine().storage();
  }

  @Override
  public Evidence evidence() {
    return Evidence.MARKER;
  }

  @Override
  public Optional<Table> recognize(Folder folder, Options options) throws IOException {
    return folder.hasSubfolder(MetadataFolder.NAME)
            && new MetadataFolder(storage, folder.path()).hasMetadata()
        ? table(folder.path(), FolderHome.ofFolder(folder.path(), storage), options)
        : Optional.empty();
  }

  @Override
  public Optional<Table> recognize(FileStatus file, Options options) {
    return MetadataFolder.isMetadata(file.getPath().getName())
        ? table(file.getPath(), FolderHome.ofFile(file.getPath()), options)
        : Optional.empty();
  }

  private Optional<Table> table(Path path, TableHome home, Options options) {
    return Optional.of(
        new IcebergTable(TableName.ofPath(connection, path), home, options, context));
  }

  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    Optional<FileStatus> entry = storage.status(storage.path(name));
    if (entry.isEmpty()) {
      return Optional.empty();
    }
    Folder folder = new Folder(storage, entry.get().getPath());
    Optional<Table> table =
        entry.get().isFile() ? recognize(entry.get(), options) : recognize(folder, options);
    // A run that died while it made the table has left its hint.
    if (table.isEmpty()
        && (entry.get().isFile()
            || !(folder.visibleEntries().isEmpty()
                || new MetadataFolder(storage, folder.path()).hasHint()))) {
      throw TablewrightException.invalid(
          name,
          "it is not an Iceberg table, as it has no metadata",
          "Name a table's folder, or one of its metadata files");
    }
    return table;
  }

  @Override
  public Staged stageNew(String name, Data data, Options options) throws IOException {
    return NewIcebergTable.inFolder(storage.path(name), data, options, context);
  }

  @Override
  public Table adopt(TableName name, Path location, String identifier, Options options) {
    return adopt(name, location, identifier, Map.of(), options);
  }

  @Override
  public Table adopt(
      TableName name,
      Path location,
      String identifier,
      Map<String, String> properties,
      Options options) {
    return new IcebergTable(
        name, MetastoreHome.of(name, location, properties, context.engine()), options, context);
  }

  @Override
  public Optional<Staged> stageInCatalog(TableName name, Data data, Options options)
      throws IOException {
    return Optional.of(MetastoreHome.create(name, data, options, context));
  }
}
