package io.tablewright.iceberg;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;

/** A table that is named by its folder, or by one of its metadata files. */
final class FolderHome implements TableHome {
  private final Path folder;
  private final Work<TableState> reader;
  private final Storage.Request<TableOperations> operations;

  private FolderHome(
      Path folder, Work<TableState> reader, Storage.Request<TableOperations> operations) {
    this.folder = folder;
    this.reader = reader;
    this.operations = operations;
  }

  static TableHome ofFolder(Path folder, Storage storage) {
    return new FolderHome(
        folder, there -> current(folder, there), () -> FolderOperations.open(folder, storage));
  }

  static TableHome ofFile(Path file) {
    Path above = file.getParent();
    return new FolderHome(
        above.getName().equals(MetadataFolder.NAME) ? above.getParent() : file,
        storage -> read(file, Optional.empty(), storage),
        () -> {
          throw TablewrightException.invalid(
              Storage.display(file),
              "a metadata file is one state of a table, and cannot be written",
              "Name the table in its catalog");
        });
  }

  private static TableState current(Path folder, Storage storage) throws IOException {
    MetadataFolder names = new MetadataFolder(storage, folder);
    Optional<Path> declared = names.declared();
    if (declared.isPresent()) {
      return read(declared.get(), Optional.empty(), storage);
    }
    String assumption =
        "The folder does not say which metadata is current, so "
            + names.newest().getName()
            + " was assumed. Name the table in its catalog to be sure.";
    return read(names.newest(), Optional.of(assumption), storage);
  }

  /** A table that was copied or moved is read where it is now. */
  private static TableState read(Path file, Optional<String> assumption, Storage storage) {
    StorageFileIO io = new StorageFileIO(storage);
    TableMetadata metadata = TableMetadataParser.read(io, file.toString());
    boolean isInTable =
        file.getParent().getName().equals(MetadataFolder.NAME)
            && !metadata.properties().containsKey(TableProperties.WRITE_METADATA_LOCATION);
    return new TableState(
        metadata,
        isInTable ? io.moved(metadata.location(), file.getParent().getParent()) : io,
        assumption);
  }

  @Override
  public Work<TableState> reader() {
    return reader;
  }

  @Override
  public TableOperations operations() throws IOException {
    return operations.call();
  }

  @Override
  public Path location() {
    return folder;
  }
}
