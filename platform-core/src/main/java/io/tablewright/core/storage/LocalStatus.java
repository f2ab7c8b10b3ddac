package io.tablewright.core.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** The status of a local file. Its owner and permissions are looked up only if asked for. */
@SuppressWarnings("ComparableType") // Hadoop declares it so.
final class LocalStatus extends FileStatus {
  private static final long serialVersionUID = 1;

  /** What Hadoop's own local file system reports. */
  private static final long BLOCK_SIZE = 32 << 20;

  LocalStatus(java.nio.file.Path file, BasicFileAttributes attributes) {
    super(
        attributes.size(),
        attributes.isDirectory(),
        1,
        BLOCK_SIZE,
        attributes.lastModifiedTime().toMillis(),
        pathOf(file));
  }

  /** Skips the regular expression by which Hadoop tidies a path, as this one is tidy. */
  private static Path pathOf(java.nio.file.Path file) {
    try {
      return new Path(new URI("file", null, file.toString(), null, null));
    } catch (URISyntaxException relative) {
      throw new IllegalArgumentException(relative);
    }
  }

  @Override
  public FsPermission getPermission() {
    return posix()
        .map(file -> FsPermission.valueOf("-" + PosixFilePermissions.toString(file.permissions())))
        .orElseGet(super::getPermission);
  }

  @Override
  public String getOwner() {
    return posix().map(file -> file.owner().getName()).orElse("");
  }

  @Override
  public String getGroup() {
    return posix().map(file -> file.group().getName()).orElse("");
  }

  private Optional<PosixFileAttributes> posix() {
    try {
      java.nio.file.Path file = java.nio.file.Path.of(getPath().toUri().getPath());
      return Optional.of(Files.readAttributes(file, PosixFileAttributes.class));
    } catch (NoSuchFileException gone) {
      return Optional.empty();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }
}
