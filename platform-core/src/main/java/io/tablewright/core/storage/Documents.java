package io.tablewright.core.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The small files that a user names: pipelines, results and metrics, here or on shared storage. */
public final class Documents {
  private final Storage storage;
  private final java.nio.file.Path workingFolder;

  public Documents(Storage storage, java.nio.file.Path workingFolder) {
    this.storage = storage;
    this.workingFolder = workingFolder;
  }

  public java.nio.file.Path workingFolder() {
    return workingFolder;
  }

  public static boolean isUri(String text) {
    return text.matches("(?s)[A-Za-z][\\w+.-]*:/.*");
  }

  /** Unlike a table's path, one without a scheme is local whatever Hadoop's default is. */
  public Path locate(String text) throws IOException {
    return storage.document(isUri(text) ? text : "file:" + workingFolder.resolve(text));
  }

  /** The path as this machine names it, if it is on this machine. */
  public static Optional<java.nio.file.Path> local(Path path) {
    return "file".equals(path.toUri().getScheme())
        ? Optional.of(java.nio.file.Path.of(path.toUri().getPath()))
        : Optional.empty();
  }

  /** The path in as few words as the user would need. */
  public String display(Path path) {
    return local(path)
        .filter(file -> file.startsWith(workingFolder) && !file.equals(workingFolder))
        .map(file -> workingFolder.relativize(file).toString())
        .orElseGet(() -> Storage.display(path));
  }

  /** Where a file that will be replaced is, after checking that nothing else is there. */
  public Path target(String text) throws IOException {
    Path path = locate(text);
    boolean isOther =
        local(path).isPresent()
            ? Files.exists(local(path).get()) && !Files.isRegularFile(local(path).get())
            : storage.status(path).filter(FileStatus::isDirectory).isPresent();
    if (isOther) {
      throw TablewrightException.invalid(text, "it is a folder or a device", "Name a file");
    }
    return path;
  }

  /** Replaces a file so that no reader sees a part of it. */
  public void replace(Path path, Content content) throws IOException {
    storage.replace(path, encoded(content));
  }

  /** Makes a whole file unless there is one, and says whether it did. */
  public boolean create(Path path, Content content) throws IOException {
    Path draft = new Path(path.getParent(), "." + UUID.randomUUID() + ".tmp");
    return storage.create(path, draft, encoded(content));
  }

  private static Storage.Content encoded(Content content) {
    return bytes -> {
      Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
      content.writeTo(out);
      out.flush();
    };
  }

  /** The text of a file. */
  @FunctionalInterface
  public interface Content {
    void writeTo(Writer out) throws IOException;
  }
}
