package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.AdoptingConnector;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.log.LogListing;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Delta tables: the folders that have a log. */
final class DeltaConnector implements PathConnector, AdoptingConnector, CreatingConnector {
  private final String connection;
  private final Context context;

  DeltaConnector(String connection, Context context) {
    this.connection = connection;
    this.context = context;
  }

  @Override
  public Evidence evidence() {
    return Evidence.MARKER;
  }

  @Override
  public Optional<Table> recognize(Folder folder, Options options) throws IOException {
    return folder.hasSubfolder(LogListing.FOLDER)
        ? Optional.of(
            new PathDeltaTable(
                TableName.ofPath(connection, folder.path()), folder.path(), options, context))
        : Optional.empty();
  }

  @Override
  public Optional<Table> recognize(FileStatus file, Options options) {
    return Optional.empty();
  }

  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    Storage storage = context.engine().storage();
    Folder folder = new Folder(storage, storage.path(name));
    Optional<Table> table = recognize(folder, options);
    if (table.isEmpty()
        && storage.status(folder.path()).isPresent()
        && !folder.visibleEntries().isEmpty()) {
      throw TablewrightException.invalid(
          name, "it is not a Delta table, as it has no " + LogListing.FOLDER, "Check the path");
    }
    return table;
  }

  @Override
  public Table adopt(TableName name, Path location, String identifier, Options options) {
    return new CatalogDeltaTable(name, location, identifier, options, context);
  }

  @Override
  public Staged stageNew(String name, Data data, Options options) throws IOException {
    Path path = context.engine().storage().path(name);
    return new DeltaSteps(TableName.ofPath(connection, path), path, options, context).create(data);
  }
}
