package io.tablewright.load;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Pause;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Tells which files are still being written. */
final class Uploads {
  private Uploads() {}

  /** It waits until the youngest file has had time to show that it is at rest. */
  static Set<LandedFile> among(List<LandedFile> files, Duration settle, Storage storage)
      throws IOException {
    long since = System.currentTimeMillis() - settle.toMillis();
    List<LandedFile> young =
        files.stream().filter(file -> file.modified() > since).collect(toList());
    Pause.of(
        Duration.ofMillis(
            Math.min(
                settle.toMillis(),
                young.stream().mapToLong(file -> file.modified() - since).max().orElse(0))));
    Set<LandedFile> recent = new HashSet<>(young);
    Set<String> written = files.stream().anyMatch(Uploads::isLocal) ? writtenHere() : Set.of();
    Iterator<Boolean> isBusy =
        storage
            .each(
                files,
                file ->
                    file.length() == 0
                        || (recent.contains(file) && !file.isUnchanged(storage))
                        || (isLocal(file)
                            ? !written.isEmpty()
                                && written.contains(new File(file.name()).getCanonicalPath())
                            : isLeased(file, storage)))
            .iterator();
    return files.stream().filter(file -> isBusy.next()).collect(toCollection(LinkedHashSet::new));
  }

  private static boolean isLocal(LandedFile file) {
    return "file".equals(file.path().toUri().getScheme());
  }

  /** The files that Linux shows as open for writing, in the processes that this user may see. */
  private static Set<String> writtenHere() {
    Set<String> written = new HashSet<>();
    for (File process : entries(new File("/proc"))) {
      for (File descriptor :
          process.getName().matches("\\d+") ? entries(new File(process, "fd")) : List.<File>of()) {
        try {
          Path link = descriptor.toPath();
          if (Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
              .contains(PosixFilePermission.OWNER_WRITE)) {
            written.add(Files.readSymbolicLink(link).toString());
          }
        } catch (IOException closed) {
          // It was closed since it was listed.
        }
      }
    }
    return written;
  }

  private static List<File> entries(File folder) {
    return List.of(Objects.requireNonNullElse(folder.listFiles(), new File[0]));
  }

  /** HDFS moves a file's time only when it is closed. Not every platform has its classes. */
  private static boolean isLeased(LandedFile file, Storage storage) throws IOException {
    Object files = storage.fileSystem(file.path());
    try {
      return Boolean.FALSE.equals(
          files
              .getClass()
              .getMethod("isFileClosed", org.apache.hadoop.fs.Path.class)
              .invoke(files, file.path()));
    } catch (NoSuchMethodException showsOnlyWholeFiles) {
      return false;
    } catch (ReflectiveOperationException failure) {
      throw new IOException(failure);
    }
  }
}
