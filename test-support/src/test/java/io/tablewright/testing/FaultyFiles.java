package io.tablewright.testing;

import io.tablewright.core.storage.LocalFiles;
import java.io.IOException;
import java.net.URI;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The local disk as {@code faulty:}, with every operation passed through {@link FaultInjection}.
 */
public final class FaultyFiles extends FileSystem {
  private final LocalFiles disk = new LocalFiles();

  @Override
  public void initialize(URI uri, Configuration conf) throws IOException {
    super.initialize(uri, conf);
    setConf(conf);
    disk.initialize(URI.create("file:///"), conf);
  }

  @Override
  public String getScheme() {
    return "faulty";
  }

  @Override
  public URI getUri() {
    return URI.create("faulty:///");
  }

  @Override
  public boolean hasPathCapability(Path path, String capability) throws IOException {
    return disk.hasPathCapability(local(path), capability);
  }

  @Override
  public FSDataInputStream open(Path path, int buffer) throws IOException {
    return FaultInjection.through("open " + path, false, () -> disk.open(local(path), buffer));
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short copies,
      long block,
      Progressable progress)
      throws IOException {
    return FaultInjection.through(
        "create " + path,
        true,
        () -> disk.create(local(path), permission, overwrite, buffer, copies, block, progress));
  }

  @Override
  public FSDataOutputStream append(Path path, int buffer, Progressable progress) {
    throw new UnsupportedOperationException("append");
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return FaultInjection.through(
        "rename " + from + " " + to, true, () -> disk.rename(local(from), local(to)));
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return FaultInjection.through(
        "delete " + path, true, () -> disk.delete(local(path), recursive));
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return FaultInjection.through(
        "mkdirs " + path, !disk.exists(local(path)), () -> disk.mkdirs(local(path)));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus[] entries =
        FaultInjection.through("list " + path, false, () -> disk.listStatus(local(path)));
    return Stream.of(entries).map(FaultyFiles::ours).toArray(FileStatus[]::new);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return ours(
        FaultInjection.through("status " + path, false, () -> disk.getFileStatus(local(path))));
  }

  @Override
  public void setWorkingDirectory(Path folder) {
    throw new UnsupportedOperationException("setWorkingDirectory");
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path("faulty:///");
  }

  private static Path local(Path path) {
    return new Path("file", null, path.toUri().getPath());
  }

  private static FileStatus ours(FileStatus file) {
    Path path = new Path("faulty", null, file.getPath().toUri().getPath());
    return new FileStatus(
        file.getLen(),
        file.isDirectory(),
        1,
        file.getBlockSize(),
        file.getModificationTime(),
        path);
  }
}
