package io.tablewright.testing;

import io.tablewright.core.storage.LocalFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FilterFileSystem;

/**
 * Local files as {@code remote:///path}, read-only. It records each request, can take time over it,
 * and refuses folders named "forbidden", as root cannot be refused a local one.
 */
public final class RemoteStorage extends FilterFileSystem {
  public static final String SETTING =
      "spark.hadoop.fs.remote.impl=" + RemoteStorage.class.getName();
  public static final Queue<String> REQUESTS = new ConcurrentLinkedQueue<>();

  public RemoteStorage() {
    super(new LocalFiles());
  }

  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    setConf(configuration);
    fs.initialize(URI.create("file:///"), configuration);
  }

  @Override
  public URI getUri() {
    return URI.create("remote:///");
  }

  @Override
  public org.apache.hadoop.fs.Path makeQualified(org.apache.hadoop.fs.Path path) {
    return path;
  }

  @Override
  public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize) throws IOException {
    return fs.open(request("open", path), bufferSize);
  }

  @Override
  public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
    return remote(fs.getFileStatus(request("status", path)));
  }

  @Override
  public FileStatus[] listStatus(org.apache.hadoop.fs.Path path) throws IOException {
    return Stream.of(fs.listStatus(request("list", path)))
        .map(RemoteStorage::remote)
        .toArray(FileStatus[]::new);
  }

  private org.apache.hadoop.fs.Path request(String kind, org.apache.hadoop.fs.Path path)
      throws IOException {
    String local = path.toUri().getPath();
    REQUESTS.add(kind + " " + local);
    try {
      Thread.sleep(getConf().getLong("fs.remote.millis", 0));
    } catch (InterruptedException stopped) {
      throw new InterruptedIOException();
    }
    if (local.contains("/forbidden") && !kind.equals("status")) {
      throw new IOException("403 Forbidden");
    }
    return new org.apache.hadoop.fs.Path("file", null, local);
  }

  private static FileStatus remote(FileStatus status) {
    status.setPath(
        new org.apache.hadoop.fs.Path("remote", null, status.getPath().toUri().getPath()));
    return status;
  }
}
