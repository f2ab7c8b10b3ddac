package io.tablewright.delta;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.api.engine.Storage;
import io.tablewright.delta.log.LogListing;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** Gives what Delta's own writer has made the table's permissions, in place of the umask's. */
final class CommitAccess {
  private static final ObjectMapper JSON = new ObjectMapper();

  private CommitAccess() {}

  /** Covers this user's log files after the version {@code base}, and the files that they add. */
  static void inherit(Storage storage, Path table, long base) throws IOException {
    Optional<FileStatus> model = storage.status(LogListing.commitFile(table, base));
    if (model.isEmpty() || !storage.hasRealFolders(table)) {
      return;
    }
    Set<Path> files = new LinkedHashSet<>();
    for (FileStatus entry : storage.list(new Path(table, LogListing.FOLDER))) {
      String name = entry.getPath().getName();
      long version = LogListing.versionOf(name);
      if (version > base || name.equals("_last_checkpoint")) {
        files.add(entry.getPath());
      }
      if (version > base && name.equals(LogListing.commitFile(table, version).getName())) {
        files.addAll(added(storage, table, entry.getPath()));
      }
    }
    Set<Path> folders = new TreeSet<>();
    for (Path file : List.copyOf(files)) {
      // Hadoop's local file system reads a file only with its checksum.
      files.add(FileTree.child(file.getParent(), "." + file.getName() + ".crc"));
      for (Path up = file.getParent(); up.depth() > table.depth(); up = up.getParent()) {
        folders.add(up);
      }
    }
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    FileStatus root = storage.fileSystem(table).getFileStatus(table);
    long since = model.get().getModificationTime();
    storage.each(files, file -> mirror(storage, model.get(), file, user));
    storage.each(
        folders,
        // A folder that holds older files has permissions of its own.
        folder ->
            storage.list(folder).stream().allMatch(entry -> entry.getModificationTime() >= since)
                && !folder.getName().equals(LogListing.FOLDER)
                && mirror(storage, root, folder, user));
  }

  private static boolean mirror(Storage storage, FileStatus model, Path path, String user)
      throws IOException {
    boolean isOwn = storage.status(path).filter(file -> file.getOwner().equals(user)).isPresent();
    if (isOwn) {
      storage.mirror(model, path);
    }
    return isOwn;
  }

  private static List<Path> added(Storage storage, Path table, Path commit) throws IOException {
    List<Path> files = new ArrayList<>();
    try (InputStream in = storage.fileSystem(commit).open(commit);
        MappingIterator<JsonNode> actions = JSON.readerFor(JsonNode.class).readValues(in)) {
      while (actions.hasNextValue()) {
        JsonNode action = actions.nextValue();
        JsonNode path = action.path(action.has("cdc") ? "cdc" : "add").path("path");
        if (path.isTextual() && !URI.create(path.asText()).isAbsolute()) {
          files.add(FileTree.child(table, URI.create(path.asText()).getPath()));
        }
      }
    }
    return files;
  }
}
