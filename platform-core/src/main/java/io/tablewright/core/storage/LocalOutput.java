package io.tablewright.core.storage;

import java.io.Closeable;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;

/**
 * Writes a local file, and names it in a failure. Hadoop's stream throws an Error that does not.
 */
public final class LocalOutput extends OutputStream implements Syncable, StreamCapabilities {
  private final File path;
  private final FileOutputStream file;

  public LocalOutput(File path, boolean append) throws IOException {
    this.path = path;
    try {
      this.file = new FileOutputStream(path, append);
    } catch (FileNotFoundException unopened) {
      try {
        Files.newByteChannel(path.toPath(), StandardOpenOption.WRITE).close();
      } catch (FileSystemException failure) {
        throw LocalFailures.explain(failure, "written");
      }
      throw unopened;
    }
  }

  @Override
  public void write(int next) throws IOException {
    explaining(() -> file.write(next));
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    explaining(() -> file.write(bytes, offset, length));
  }

  @Override
  public void hflush() {
    // Nothing is buffered here.
  }

  @Override
  public void hsync() throws IOException {
    explaining(() -> file.getFD().sync());
  }

  @Override
  public boolean hasCapability(String capability) {
    return HSYNC.equalsIgnoreCase(capability);
  }

  @Override
  public void close() throws IOException {
    explaining(file);
  }

  private void explaining(Closeable work) throws IOException {
    try {
      work.close();
    } catch (IOException failure) {
      throw LocalFailures.unwritable(
          path + " cannot be written", String.valueOf(failure.getMessage()));
    }
  }
}
