package io.tablewright.parquet;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.folder.FileMove;
import io.tablewright.support.folder.FolderSteps;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.TableFormat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Parquet files and folders. */
final class ParquetConnector implements PathConnector, CreatingConnector {
  private final String connection;
  private final Context context;
  private final Storage storage;

  ParquetConnector(String connection, Context context) {
    this.connection = connection;
    this.context = context;
    this.storage = context.engine().storage();
  }

  @Override
  public Evidence evidence() {
    return Evidence.DATA_FILES;
  }

  @Override
  public Optional<Table> recognize(Folder folder, Options options) throws IOException {
    Optional<TableFormat> format = TableFormat.of(storage, folder);
    if (format.isPresent()) {
      return Optional.of(foreign(folder.path(), format.get()));
    }
    Optional<ParquetFiles> files = ParquetFiles.in(storage, folder);
    return files.isPresent() && files.get().lookLikeOneTable(storage)
        ? Optional.of(table(files.get(), options))
        : Optional.empty();
  }

  @Override
  public Optional<Table> recognize(FileStatus file, Options options) throws IOException {
    return ParquetFiles.isParquet(storage, file)
        ? Optional.of(table(ParquetFiles.of(file.getPath(), List.of(file)), options))
        : Optional.empty();
  }

  /** The file, the folder or the glob as one table, whatever its files are called. */
  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    Path path = storage.path(name);
    Optional<FileStatus> entry = storage.status(path);
    if (entry.isEmpty()) {
      Optional<Table> matched =
          ParquetFiles.matching(storage, path).map(files -> table(files, options));
      return matched.isPresent() ? matched : interrupted(path, options);
    }
    if (entry.get().isFile()) {
      return Optional.of(table(ParquetFiles.of(path, List.of(entry.get())), options));
    }
    Folder folder = new Folder(storage, path);
    Optional<TableFormat> format = TableFormat.of(storage, folder);
    if (format.isPresent()) {
      return Optional.of(foreign(path, format.get()));
    }
    Optional<ParquetFiles> files = ParquetFiles.in(storage, folder);
    if (files.isEmpty() && !folder.visibleEntries().isEmpty()) {
      throw TablewrightException.invalid(
          name, "it holds something other than one Parquet table", "Name a table's own folder");
    }
    return files.map(found -> table(found, options));
  }

  @Override
  public Optional<Table> interrupted(Path path, Options options) throws IOException {
    return !path.isRoot()
            && !path.toString().contains("*")
            && Workspace.of(storage, path).holdsTable()
        ? Optional.of(new ParquetFolder(TableName.ofPath(connection, path), path, options, context))
        : Optional.empty();
  }

  @Override
  public boolean isHalfMade(Path folder) throws IOException {
    return FileMove.isHalfMade(storage, folder);
  }

  @Override
  public Staged stageNew(String name, Data data, Options options) throws IOException {
    Path path = storage.path(name);
    return new FolderSteps(TableName.ofPath(connection, path), path, context)
        .stageNew(folder -> ParquetOutput.write(data, folder, context.engine(), options));
  }

  private Table table(ParquetFiles files, Options options) {
    return new ParquetTable(TableName.ofPath(connection, files.root()), files, options, context);
  }

  private Table foreign(Path folder, TableFormat format) {
    TableName name = TableName.ofPath(connection, folder);
    return format == TableFormat.STREAM
        ? new StreamOutput(name, folder, context.engine())
        : BrokenTable.unsupported(name, format.whyNotFiles());
  }
}
