package io.tablewright.core.launcher;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.core.engine.PlatformSession;
import io.tablewright.core.storage.Documents;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * A folder on shared storage, through which the launcher and a driver on another machine talk. It
 * takes the jars and the configuration there, and brings back what each attempt has printed.
 */
public final class DriverRelay {
  /** Tells the driver where the folder is. */
  static final String SETTING = "spark.tablewright.relay";

  private static final String OUT = "out";
  private static final String MESSAGES = "messages";

  private final FileSystem files;
  private final Path folder;

  private DriverRelay(FileSystem files, Path folder) {
    this.files = files;
    this.folder = folder;
  }

  /** A new folder under {@code --state}, or else in the user's home on the default file system. */
  static DriverRelay create(Storage storage, Documents documents, Optional<String> state)
      throws IOException {

    Path parent =
        state.isPresent() ? documents.locate(state.get()) : storage.document(".tablewright");
    if (state.isEmpty() && Documents.local(parent).isPresent()) {
      throw TablewrightException.invalid(
          "Cluster mode",
          "the result comes back through shared storage, and Hadoop's default is this disk",
          "Add --state with a folder on shared storage, or set HADOOP_CONF_DIR");
    }
    FileSystem files = storage.fileSystem(parent);
    Path launches = new Path(parent, "launches");
    Path folder = new Path(launches, UUID.randomUUID().toString());
    files.mkdirs(launches);
    // A configuration may hold a password, and a result any row.
    files.mkdirs(folder, new FsPermission("700"));
    return new DriverRelay(files, folder);
  }

  /** Present if a launcher waits for this process on another machine. */
  public static Optional<DriverRelay> ofThisProcess() throws IOException {
    String uri = System.getProperty(SETTING);
    if (uri == null) {
      return Optional.empty();
    }
    Path folder = new Path(uri);
    return Optional.of(new DriverRelay(folder.getFileSystem(PlatformSession.hadoop()), folder));
  }

  /** Copies a file into the folder. */
  Path ship(java.nio.file.Path file) throws IOException {
    Path copy = new Path(folder, new Path(null, null, "shipped/" + file.getFileName()));
    try (OutputStream out = files.create(copy, false)) {
      Files.copy(file, out);
    }
    return copy;
  }

  /** Begins the driver's next attempt, and copies into the folder what it prints. */
  public DriverStreams record() throws IOException {
    int attempt = attempts();
    OutputStream out = files.create(file(attempt, OUT), true);
    OutputStream messages = files.create(file(attempt, MESSAGES), true);
    return new DriverStreams(out, messages);
  }

  /** Repeats every attempt's messages, prints the last result, and says how the last one ended. */
  Optional<Status> replay(DriverLog log, OutputStream out) throws IOException {
    Optional<Status> ending = Optional.empty();
    Optional<Path> result = Optional.empty();
    for (int attempt = 0, attempts = attempts(); attempt < attempts; attempt++) {
      ending = log.relay(files.open(file(attempt, MESSAGES)));
      // An attempt that only declines to repeat another prints none.
      if (ending.isPresent() && files.getFileStatus(file(attempt, OUT)).getLen() > 0) {
        result = Optional.of(file(attempt, OUT));
      }
    }
    if (ending.isPresent() && result.isPresent()) {
      try (InputStream in = files.open(result.get())) {
        in.transferTo(out);
      }
    }
    return ending;
  }

  /** The command has ended by now, so a failure is only told. */
  void delete(Consumer<String> messages) {
    try {
      files.delete(folder, true);
    } catch (IOException failure) {
      messages.accept(folder + " was not deleted: " + TablewrightException.describe(failure));
    }
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  private int attempts() throws IOException {
    int attempts = 0;
    while (files.exists(file(attempts, MESSAGES))) {
      attempts++;
    }
    return attempts;
  }

  private Path file(int attempt, String kind) {
    return new Path(folder, attempt + "." + kind);
  }
}
