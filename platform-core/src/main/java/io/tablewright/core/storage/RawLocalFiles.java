package io.tablewright.core.storage;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.CommonConfigurationKeys;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/** The operations behind {@link LocalFiles}, which know nothing of checksums. */
final class RawLocalFiles extends RawLocalFileSystem {
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    try {
      return new LocalStatus(file, Files.readAttributes(file, BasicFileAttributes.class));
    } catch (FileSystemException failure) {
      throw LocalFailures.explain(failure, "read");
    }
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    List<FileStatus> entries = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> files =
        Files.newDirectoryStream(pathToFile(path).toPath())) {
      for (java.nio.file.Path file : files) {
        String name = file.getFileName().toString();
        // Hadoop's checksums are no entries of their own.
        if (!name.startsWith(".") || !name.endsWith(".crc")) {
          attributes(file).ifPresent(found -> entries.add(new LocalStatus(file, found)));
        }
      }
    } catch (java.nio.file.NotDirectoryException file) {
      entries.add(getFileStatus(path));
    } catch (FileSystemException failure) {
      throw LocalFailures.explain(failure, "read");
    }
    return entries.toArray(new FileStatus[0]);
  }

  /**
   * A broken link stays in the listing, so that reading it fails. A file that just went does not.
   */
  private static Optional<BasicFileAttributes> attributes(java.nio.file.Path file)
      throws IOException {
    try {
      return Optional.of(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (FileSystemException unresolved) {
      try {
        return Optional.of(
            Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS));
      } catch (NoSuchFileException gone) {
        return Optional.empty();
      }
    }
  }

  @Override
  public boolean rename(Path source, Path destination) throws IOException {
    java.nio.file.Path from = pathToFile(source).toPath();
    java.nio.file.Path to = pathToFile(destination).toPath();
    if (from.equals(to)) {
      return Files.exists(from);
    }
    if (Files.isDirectory(to)) {
      to = to.resolve(from.getFileName());
    }
    try {
      // Hive's and Spark's local code paths count on missing parents being made.
      Files.createDirectories(requireNonNull(to.getParent()).toFile().getCanonicalFile().toPath());
      moveWithoutReplacing(from, to);
      return true;
    } catch (java.nio.file.FileAlreadyExistsException | NoSuchFileException refused) {
      return false;
    } catch (FileSystemException failure) {
      if (Files.exists(to) && Files.exists(from)) {
        return false;
      }
      throw LocalFailures.explain(failure, "moved to " + to);
    }
  }

  private static void moveWithoutReplacing(java.nio.file.Path from, java.nio.file.Path to)
      throws IOException {
    if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
      // The system refuses to rename over a folder that holds anything.
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    try {
      // Unlike a rename, a link fails if the name is taken: of two writers, one wins.
      Files.createLink(to, from);
    } catch (java.nio.file.FileAlreadyExistsException | NoSuchFileException refused) {
      throw refused;
    } catch (FileSystemException noHardLinks) {
      Files.move(from, to);
      return;
    }
    Files.deleteIfExists(from);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    if (permission.getStickyBit()) {
      super.setPermission(path, permission);
      return;
    }
    try {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
    } catch (FileSystemException failure) {
      throw LocalFailures.explain(failure, "given other permissions");
    }
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, @Nullable FsPermission permission) throws IOException {
    File file = pathToFile(path);
    if (!file.exists()) {
      createEmpty(path, permission);
    }
    return new LocalOutput(file, append);
  }

  /** Fails if the name is taken. */
  void createEmpty(Path path, @Nullable FsPermission permission) throws IOException {
    try {
      make(path, permission, FsPermission.getFileDefault(), Files::createFile);
    } catch (FileSystemException failure) {
      throw LocalFailures.explain(failure, "made");
    }
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, @Nullable FsPermission permission)
      throws IOException {
    try {
      make(path, permission, FsPermission.getDirDefault(), Files::createDirectory);
      return true;
    } catch (java.nio.file.FileAlreadyExistsException | NoSuchFileException refused) {
      return false;
    } catch (FileSystemException failure) {
      throw LocalFailures.explain(failure, "made");
    }
  }

  /** Hadoop's sets the permissions afterwards, whatever the umask is. */
  @Override
  @SuppressWarnings("deprecation") // FileContext calls it.
  protected boolean primitiveMkdir(Path path, FsPermission permission) throws IOException {
    return mkdirs(path, permission);
  }

  /**
   * Makes an entry under the process's umask, and under Hadoop's too if that was set. A caller that
   * asks for particular permissions gets them, as Hive needs for its scratch folder.
   */
  private void make(Path path, @Nullable FsPermission asked, FsPermission usual, Maker maker)
      throws IOException {
    FsPermission umask = FsPermission.getUMask(getConf());
    FsPermission wanted = asked == null ? usual : requireNonNullElse(asked.getUnmasked(), asked);
    boolean isUsual = wanted.toShort() == usual.toShort();
    boolean isUmaskSet = umask.toShort() != CommonConfigurationKeys.FS_PERMISSIONS_UMASK_DEFAULT;
    FsPermission mode = isUsual && !isUmaskSet ? usual : wanted.applyUMask(umask);
    String bits = new FsPermission((short) (mode.toShort() & 0777)).toString();
    maker.make(
        pathToFile(path).toPath(),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(bits)));
    if (!isUsual) {
      setPermission(path, mode);
    }
  }

  private interface Maker {
    void make(java.nio.file.Path path, FileAttribute<?> mode) throws IOException;
  }
}
