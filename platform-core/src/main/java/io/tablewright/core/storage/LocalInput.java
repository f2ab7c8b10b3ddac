package io.tablewright.core.storage;

import java.io.EOFException;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FSInputStream;

/** A local file's bytes, without the statistics that Hadoop sets up for each stream it opens. */
public final class LocalInput extends FSInputStream {
  private static final int ATTEMPTS = 10;

  private final RandomAccessFile file;
  private long position;

  public LocalInput(File path) throws IOException {
    file = open(path);
  }

  /** Java reports a file that may not be read as missing, and missing can mean "cleaned up". */
  private static RandomAccessFile open(File path) throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return new RandomAccessFile(path, "r");
      } catch (FileNotFoundException unopened) {
        try {
          // This tells the cause, or succeeds if the file has appeared since.
          Files.newByteChannel(path.toPath()).close();
        } catch (FileSystemException failure) {
          throw LocalFailures.explain(failure, "read");
        }
        if (attempt == ATTEMPTS || path.isDirectory()) {
          throw new IOException(unopened.getMessage());
        }
      }
    }
  }

  @Override
  public void seek(long target) throws IOException {
    if (target < 0) {
      throw new EOFException("Cannot seek to a negative offset");
    }
    file.seek(target);
    position = target;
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
  public int read() throws IOException {
    int next = file.read();
    position += next < 0 ? 0 : 1;
    return next;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = file.read(buffer, offset, length);
    position += Math.max(read, 0);
    return read;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.max(0, Math.min(Integer.MAX_VALUE, file.length() - position));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
