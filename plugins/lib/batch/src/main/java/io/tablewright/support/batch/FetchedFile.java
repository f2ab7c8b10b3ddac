package io.tablewright.support.batch;

import io.tablewright.api.engine.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A storage that has one file in memory, or on its way there. A failure shows when the file is
 * opened.
 */
@SuppressWarnings("serial") // It stays with the thread that reads the file.
final class FetchedFile implements Storage {
  private final Storage storage;
  private final Path file;
  private final Pending<byte[]> content;
  private final Pending<Optional<FileStatus>> status;

  FetchedFile(Storage storage, Path file) {
    this.storage = storage;
    this.file = file;
    Pending<byte[]> bytes =
        storage.submit(
            () -> {
              try (InputStream in = storage.fileSystem(file).open(file)) {
                return in.readNBytes(Prefetch.SMALL_BYTES + 1);
              }
            });
    this.content = bytes;
    // After the bytes, as it is asked whether the file changed while they were read.
    this.status =
        storage.submit(
            () -> {
              bytes.get();
              return storage.status(file);
            });
  }

  /** A file may be longer than its table says. */
  private boolean holds(Path path) throws IOException {
    return path.equals(file) && content.get().length <= Prefetch.SMALL_BYTES;
  }

  @Override
  public FileSystem fileSystem(Path path) throws IOException {
    FileSystem real = storage.fileSystem(path);
    return !path.equals(file)
        ? real
        : new FilterFileSystem(real) {
          @Override
          public Configuration getConf() {
            return real.getConf();
          }

          @Override
          public FSDataInputStream open(Path opened, int bufferSize) throws IOException {
            return holds(opened)
                ? new FSDataInputStream(new Bytes(content.get()))
                : real.open(opened, bufferSize);
          }
        };
  }

  @Override
  public Optional<FileStatus> status(Path path) throws IOException {
    return holds(path) ? status.get() : storage.status(path);
  }

  @Override
  public Configuration configuration() {
    return storage.configuration();
  }

  @Override
  public Path path(String text) throws IOException {
    return storage.path(text);
  }

  @Override
  public <R> Pending<R> submit(Request<R> request) {
    return storage.submit(request);
  }

  private static final class Bytes extends FSInputStream {
    private final byte[] bytes;
    private int position;

    Bytes(byte[] bytes) {
      this.bytes = bytes;
    }

    @Override
    public void seek(long target) throws IOException {
      if (target < 0 || target > bytes.length) {
        throw new EOFException(
            "Cannot seek to " + target + " in a file of " + bytes.length + " bytes");
      }
      position = (int) target;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }

    @Override
    public int available() {
      return bytes.length - position;
    }

    @Override
    public int read() {
      return available() > 0 ? Byte.toUnsignedInt(bytes[position++]) : -1;
    }

    @Override
    public int read(byte[] into, int from, int length) {
      int read = Math.min(length, available());
      System.arraycopy(bytes, position, into, from, read);
      position += read;
      return read == 0 && length > 0 ? -1 : read;
    }
  }
}
