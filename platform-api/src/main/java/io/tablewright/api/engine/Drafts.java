package io.tablewright.api.engine;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Gives a finished file its name. See {@link Storage#replace} and {@link Storage#create}. */
final class Drafts {
  /** A claim stands for a few requests. One that stands for this long is a dead run's. */
  private static final Duration CLAIM_LIFE = Duration.ofSeconds(30);

  private static final int MAX_PAUSE_MILLIS = 1000;

  private Drafts() {}

  static void replace(Storage storage, Path file, Storage.Content content) throws IOException {
    Optional<java.nio.file.Path> local = local(file).filter(Files::exists);
    if (local.filter(Files::isSymbolicLink).isPresent()) {
      replace(storage, new Path("file", null, local.get().toRealPath().toString()), content);
      return;
    }
    FileSystem files = storage.fileSystem(file);
    Optional<FileStatus> old = storage.status(file);
    Path draft = new Path(file.getParent(), "." + UUID.randomUUID() + ".tmp");
    try {
      try (FSDataOutputStream out = files.create(draft, false)) {
        if (old.isPresent()) {
          // Before the content, which must never be open to more users than the file is.
          storage.mirror(old.get(), draft);
        }
        content.writeTo(out);
      }
      if (local(file).isPresent()) {
        Files.move(local(draft).orElseThrow(), local(file).get(), StandardCopyOption.ATOMIC_MOVE);
        // A checksum that another program left would make its readers refuse the new content.
        Files.deleteIfExists(local(file).get().resolveSibling("." + file.getName() + ".crc"));
      } else {
        files.delete(file, false);
        if (!rename(files, draft, file)) {
          throw new IOException(file + " cannot be replaced");
        }
      }
    } finally {
      files.delete(draft, false);
    }
  }

  static boolean create(Storage storage, Path file, Path draft, Storage.Content content)
      throws IOException {
    FileSystem files = storage.fileSystem(file);
    try (FSDataOutputStream out = files.create(draft, true)) {
      content.writeTo(out);
    }
    boolean isMade =
        storage.hasRealFolders(file) ? rename(files, draft, file) : claim(storage, draft, file);
    if (!isMade) {
      files.delete(draft, false);
    }
    return isMade;
  }

  /**
   * On an object store, two renames to one name can both succeed, but listings are consistent. So
   * each writer puts up a claim under a name of its own, and goes on only if it then sees no other.
   * Of two that go on, the later would have seen the earlier one's claim, or else its file.
   */
  private static boolean claim(Storage storage, Path draft, Path file) throws IOException {
    FileSystem files = storage.fileSystem(file);
    String prefix = "." + file.getName() + ".claim-";
    Map<Path, Long> firstSeen = new HashMap<>();
    for (int round = 1; storage.status(file).isEmpty(); round++) {
      String name = prefix + UUID.randomUUID();
      Path claim = new Path(file.getParent(), new Path(null, null, name));
      // The claim is the draft itself, so a writer whose claim was removed has nothing to rename.
      if (!rename(files, draft, claim)) {
        return false;
      }
      List<Path> rivals =
          storage.list(file.getParent()).stream()
              .map(FileStatus::getPath)
              .filter(entry -> entry.getName().startsWith(prefix) && !entry.getName().equals(name))
              .collect(toList());
      if (rivals.isEmpty() && storage.status(file).isEmpty() && rename(files, claim, file)) {
        return true;
      }
      rename(files, claim, draft);
      for (Path rival : rivals) {
        long since = firstSeen.computeIfAbsent(rival, any -> System.nanoTime());
        if (System.nanoTime() - since > CLAIM_LIFE.toNanos()) {
          files.delete(rival, false);
        }
      }
      pause(Math.min(MAX_PAUSE_MILLIS * round, 10 * MAX_PAUSE_MILLIS));
    }
    return false;
  }

  /** S3A throws where HDFS says no: when the name is taken, and when the source is gone. */
  private static boolean rename(FileSystem files, Path from, Path to) throws IOException {
    try {
      return files.rename(from, to);
    } catch (FileAlreadyExistsException | FileNotFoundException refused) {
      return false;
    } catch (IOException failure) {
      // A source that goes while it is copied is reported as a changed file.
      if (files.exists(from) || files.exists(to)) {
        throw failure;
      }
      return false;
    }
  }

  /** For a random time, so that writers that met do not meet again. */
  private static void pause(int mostMillis) throws InterruptedIOException {
    try {
      Thread.sleep(ThreadLocalRandom.current().nextInt(mostMillis));
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting");
    }
  }

  private static Optional<java.nio.file.Path> local(Path path) {
    return "file".equals(path.toUri().getScheme())
        ? Optional.of(java.nio.file.Path.of(path.toUri().getPath()))
        : Optional.empty();
  }
}
