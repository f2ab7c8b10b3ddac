package io.tablewright.iceberg;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.PositionOutputStream;
import org.apache.iceberg.io.SeekableInputStream;

/** Iceberg's way to files, through {@link Storage}. */
final class StorageFileIO implements FileIO {
  private static final long serialVersionUID = 1;
  private static final long UNKNOWN = -1;

  private final Storage storage;

  // Where the metadata says that the table lies, and where it does. Both end in a slash, or are
  // empty.
  private final String recorded;
  private final String actual;

  StorageFileIO(Storage storage) {
    this(storage, "", "");
  }

  private StorageFileIO(Storage storage, String recorded, String actual) {
    this.storage = storage;
    this.recorded = recorded;
    this.actual = actual;
  }

  /** The same, for a table that may lie elsewhere than its metadata says. */
  StorageFileIO moved(String from, Path to) {
    return new StorageFileIO(storage, from.replaceFirst("/*$", "/"), to + "/");
  }

  /** Makes the same again in any JVM, without a second copy of the storage's settings. */
  Work<StorageFileIO> maker() {
    String from = recorded;
    String to = actual;
    return there -> new StorageFileIO(there, from, to);
  }

  Path path(String location) throws IOException {
    return storage.document(
        location.startsWith(recorded) ? actual + location.substring(recorded.length()) : location);
  }

  @Override
  public InputFile newInputFile(String location) {
    return new Input(location, UNKNOWN);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return new Input(location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return new Output(location);
  }

  @Override
  public void deleteFile(String location) {
    unchecked(() -> storage.fileSystem(path(location)).delete(path(location), false));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  /** Gives a new file the owner and permissions of its folder. */
  void mirrorFolder(Path file) throws IOException {
    storage.mirror(storage.fileSystem(file).getFileStatus(file.getParent()), file);
  }

  static <T> T unchecked(Storage.Request<T> request) {
    try {
      return request.call();
    } catch (FileNotFoundException absent) {
      throw new NotFoundException(absent, "A file of the table is gone: %s", absent.getMessage());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private final class Input implements InputFile {
    private final String location;
    private long length;

    Input(String location, long length) {
      this.location = location;
      this.length = length;
    }

    @Override
    public long getLength() {
      if (length <= 0) {
        length =
            unchecked(() -> storage.fileSystem(path(location)).getFileStatus(path(location)))
                .getLen();
      }
      return length;
    }

    @Override
    public SeekableInputStream newStream() {
      FSDataInputStream in =
          unchecked(() -> storage.fileSystem(path(location)).open(path(location)));
      return new SeekableInputStream() {
        @Override
        public long getPos() throws IOException {
          return in.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          in.seek(position);
        }

        @Override
        public int read() throws IOException {
          return in.read();
        }

        @Override
        public int read(byte[] into, int from, int most) throws IOException {
          return in.read(into, from, most);
        }

        @Override
        public void close() throws IOException {
          in.close();
        }
      };
    }

    @Override
    public String location() {
      return location;
    }

    @Override
    public boolean exists() {
      return unchecked(() -> storage.status(path(location))).isPresent();
    }

    @Override
    public String toString() {
      return location;
    }
  }

  private final class Output implements OutputFile {
    private final String location;

    Output(String location) {
      this.location = location;
    }

    @Override
    public PositionOutputStream create() {
      return unchecked(() -> open(false));
    }

    @Override
    public PositionOutputStream createOrOverwrite() {
      return unchecked(() -> open(true));
    }

    private PositionOutputStream open(boolean overwrites) throws IOException {
      Path file = path(location);
      FSDataOutputStream out = storage.fileSystem(file).create(file, overwrites);
      mirrorFolder(file);
      return new PositionOutputStream() {
        @Override
        public long getPos() {
          return out.getPos();
        }

        @Override
        public void write(int value) throws IOException {
          out.write(value);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
          out.write(bytes, from, length);
        }

        @Override
        public void close() throws IOException {
          out.close();
        }
      };
    }

    @Override
    public String location() {
      return location;
    }

    @Override
    public InputFile toInputFile() {
      return newInputFile(location);
    }
  }
}
