package io.tablewright.support.folder;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.RecordStore;
import io.tablewright.support.storage.FileTree;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A record of loads as files in a folder, which are as open to others as the table is. */
final class FolderRecords implements RecordStore {
  private final Workspace workspace;
  private final Storage storage;
  private final Path folder;

  FolderRecords(Workspace workspace, Path folder) {
    this.workspace = workspace;
    this.storage = workspace.storage();
    this.folder = folder;
  }

  @Override
  public List<String> names() throws IOException {
    return FileTree.entries(storage, folder).stream()
        .map(file -> file.getPath().getName())
        .collect(toList());
  }

  @Override
  public Optional<byte[]> read(String name) throws IOException {
    try (InputStream in = storage.fileSystem(folder).open(new Path(folder, name))) {
      return Optional.of(in.readAllBytes());
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public void write(String name, byte[] content) throws IOException {
    if (!FileTree.exists(storage, folder)) {
      workspace.makeLikeTable(folder);
    }
    workspace.write(new Path(folder, name), content);
  }
}
