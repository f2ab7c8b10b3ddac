package io.tablewright.api.engine;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.connector.Folder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonPathCapabilities;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The way to every file: local, {@code hdfs://}, {@code abfss://} or {@code s3a://}. On a lake each
 * request takes 20 to 100 ms, so make few, and overlap them with {@link #submit} or {@link #each}.
 * It is serializable, so Spark functions may capture it.
 */
public interface Storage extends Serializable {
  Configuration configuration();

  /**
   * Use this rather than {@link Path#getFileSystem}. Its local file system is far faster than
   * Hadoop's, and as on HDFS a rename is atomic and never replaces, and a create is exclusive.
   */
  FileSystem fileSystem(Path path) throws IOException;

  /**
   * The absolute path, with its scheme, that a user means by {@code text}. On a cluster, it refuses
   * one on the driver's own disk, which executors cannot see.
   */
  Path path(String text) throws IOException;

  /** Like {@link #path}, for a file that only the driver touches, such as a schema or a report. */
  default Path document(String text) throws IOException {
    return path(text);
  }

  /**
   * Starts a request in the background. A request may start others and wait for them: one that no
   * thread has taken up yet runs in the thread that waits for it.
   */
  <R> Pending<R> submit(Request<R> request);

  /** Makes one request per item, many at a time, and returns the answers in the items' order. */
  default <T, R> List<R> each(Collection<T> items, Lookup<T, R> lookup) throws IOException {
    List<Pending<R>> pending = new ArrayList<>(items.size());
    try {
      for (T item : items) {
        pending.add(submit(() -> lookup.apply(item)));
      }
      List<R> answers = new ArrayList<>(items.size());
      for (Pending<R> answer : pending) {
        answers.add(answer.get());
      }
      return answers;
    } finally {
      pending.forEach(Pending::cancel);
    }
  }

  /** The status of a path, or nothing if it does not exist. */
  default Optional<FileStatus> status(Path path) throws IOException {
    try {
      return Optional.of(fileSystem(path).getFileStatus(path));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  /** A folder's entries, by name. */
  default List<FileStatus> list(Path folder) throws IOException {
    FileStatus[] entries = fileSystem(folder).listStatus(folder);
    Arrays.sort(entries, comparing(entry -> entry.getPath().toUri().getRawPath()));
    return List.of(entries);
  }

  /** The visible entries that a glob matches, by name. A path without wildcards matches none. */
  default List<FileStatus> glob(Path pattern) throws IOException {
    if (!Globs.isPattern(pattern)) {
      return List.of();
    }
    return Globs.expand(fileSystem(pattern), pattern).stream()
        .filter(match -> !Folder.isHidden(match.getPath()))
        .collect(toList());
  }

  /** The entry of exactly this name if there is one, and else those that it matches as a glob. */
  default List<FileStatus> matches(Path name) throws IOException {
    Optional<FileStatus> literal = status(name);
    return literal.isPresent() ? List.of(literal.get()) : glob(name);
  }

  /**
   * Whether a path lies in real folders, which have permissions and are renamed in one step. Azure
   * claims permissions for every account, but ACLs only for a hierarchical one.
   */
  default boolean hasRealFolders(Path path) throws IOException {
    boolean isAzure = String.valueOf(path.toUri().getScheme()).startsWith("abfs");
    return fileSystem(path)
        .hasPathCapability(
            path, isAzure ? CommonPathCapabilities.FS_ACLS : CommonPathCapabilities.FS_PERMISSIONS);
  }

  /**
   * Gives {@code path} the owner, permissions and ACL of {@code model}. It ends up less open where
   * this user cannot give it away, and a file does not take a folder's right to execute.
   */
  default void mirror(FileStatus model, Path path) throws IOException {
    if (hasRealFolders(path)) {
      Permissions.mirror(this, model, path);
    }
  }

  /**
   * Writes a file so that no reader sees a part. One that it replaces passes on its permissions.
   */
  default void replace(Path file, Content content) throws IOException {
    Drafts.replace(this, file, content);
  }

  /**
   * Makes a whole file unless there is one, and says whether it did. Of several callers one at most
   * succeeds, on an object store too.
   *
   * @param draft where the content is written first. Deleting it makes this call return false
   */
  default boolean create(Path file, Path draft, Content content) throws IOException {
    return Drafts.create(this, file, draft, content);
  }

  /** A path as people write it: without the scheme if it is local. */
  static String display(Path path) {
    return "file".equals(path.toUri().getScheme()) ? path.toUri().getPath() : path.toString();
  }

  /** The bytes of a file. */
  @FunctionalInterface
  interface Content {
    void writeTo(FSDataOutputStream out) throws IOException;
  }

  /** A call that mostly waits for storage. */
  @FunctionalInterface
  interface Request<R> {
    R call() throws IOException;
  }

  /** A request about one item. */
  @FunctionalInterface
  interface Lookup<T, R> {
    R apply(T item) throws IOException;
  }

  /** The answer to a request that may still be under way. */
  interface Pending<R> {
    /** Waits for the answer, and throws what the request threw. */
    R get() throws IOException;

    /** Drops the request, unless it has started. */
    void cancel();
  }
}
