package io.tablewright.core.storage;

import io.tablewright.api.engine.Globs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * The local file system, with the guarantees of HDFS. Hadoop's own starts a process for each file
 * it creates, ignores the umask, replaces files on rename, falls back to copying, and passes over
 * unreadable entries.
 */
public final class LocalFiles extends LocalFileSystem {
  public LocalFiles() {
    super(new RawLocalFiles());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return new FSDataInputStream(
        new BufferedFSInputStream(new LocalInput(pathToFile(path)), bufferSize));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    if (!overwrite) {
      mkdirs(path.getParent());
      ((RawLocalFiles) getRawFileSystem()).createEmpty(path, permission);
    }
    return getRawFileSystem()
        .create(
            withoutChecksum(path), permission, true, bufferSize, replication, blockSize, progress);
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    return getRawFileSystem().listStatus(path);
  }

  @Override
  public FileStatus @Nullable [] globStatus(Path pattern) throws IOException {
    return Globs.isPattern(pattern)
        ? Globs.expand(this, makeQualified(pattern)).toArray(new FileStatus[0])
        : super.globStatus(pattern);
  }

  /** Hadoop's fails for a name with a colon. */
  @Override
  public Path getChecksumFile(Path file) {
    return new Path(file.getParent(), new Path(null, null, "." + file.getName() + ".crc"));
  }

  /** A checksum that another program left would make its readers refuse the new content. */
  private Path withoutChecksum(Path path) throws IOException {
    File file = pathToFile(path);
    Files.deleteIfExists(file.toPath().resolveSibling("." + file.getName() + ".crc"));
    return path;
  }
}
