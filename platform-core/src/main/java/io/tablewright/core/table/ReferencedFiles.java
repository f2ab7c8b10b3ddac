package io.tablewright.core.table;

import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The files behind a table's reference, seen without reading any of them or starting Spark. */
public final class ReferencedFiles {
  private final Connections connections;
  private final Storage storage;

  @Inject
  ReferencedFiles(Connections connections, Storage storage) {
    this.connections = connections;
    this.storage = storage;
  }

  /** The path or glob that a reference stands for. A name in a catalog or database has none. */
  public Optional<Path> path(String text) throws IOException {
    TableReference reference = TableReference.parse(text, connections::has);
    return connections.isPath(reference)
        ? Optional.of(storage.document(reference.name()))
        : Optional.empty();
  }

  /** Differs when a file has come, gone, or has another size or time. Nothing if there is none. */
  public Optional<String> fingerprint(String text) throws IOException {
    Optional<Path> path = path(text);
    List<String> files = path.isPresent() ? describe(storage.matches(path.get())) : List.of();
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(DigestUtils.sha256Hex(String.join("\0", files)).substring(0, 16));
  }

  private List<String> describe(List<FileStatus> entries) throws IOException {
    List<String> files = new ArrayList<>();
    List<Folder> folders = new ArrayList<>();
    for (FileStatus entry : entries) {
      if (entry.isDirectory()) {
        folders.add(new Folder(storage, entry.getPath()));
      } else {
        files.add(entry.getPath() + " " + entry.getLen() + " " + entry.getModificationTime());
      }
    }
    storage.each(folders, folder -> describe(content(folder))).forEach(files::addAll);
    return files;
  }

  /** A table that keeps a log notes every change there, so its partitions need no listing. */
  private List<FileStatus> content(Folder folder) throws IOException {
    List<FileStatus> logs = new ArrayList<>();
    List<FileStatus> data = new ArrayList<>();
    for (FileStatus entry : folder.entries()) {
      if (!Folder.isHidden(entry.getPath())) {
        if (entry.isFile() || Folder.isPartition(entry)) {
          data.add(entry);
        }
      } else if (entry.isDirectory()) {
        logs.add(entry);
      }
    }
    return !logs.isEmpty() && hasMarker(folder) ? logs : data;
  }

  private boolean hasMarker(Folder folder) throws IOException {
    for (PathConnector connector : connections.forPaths()) {
      if (connector.evidence() == PathConnector.Evidence.MARKER
          && connector.recognize(folder, Options.NONE).isPresent()) {
        return true;
      }
    }
    return false;
  }
}
