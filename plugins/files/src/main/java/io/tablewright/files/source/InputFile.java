package io.tablewright.files.source;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipFile;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A file as it was when it was listed. */
@AutoValue
public abstract class InputFile implements Serializable {
  private static final long serialVersionUID = 1;

  public abstract Path path();

  public abstract long length();

  public abstract long modified();

  /** The values that its folders' names give to columns, as {@link Partitions#parse} has them. */
  public abstract Map<String, String> partition();

  /** Whether it is known to be JSON Lines, whatever its name. */
  public abstract boolean isJson();

  /** A file at a path within its table. */
  public static InputFile of(String relative, FileStatus status, boolean isJson) {
    return new AutoValue_InputFile(
        status.getPath(),
        status.getLen(),
        status.getModificationTime(),
        Partitions.parse(Partitions.of(relative)),
        isJson);
  }

  /** A zip is read from its end, in small steps, so one on a lake is fetched whole first. */
  public final ZipFile unzip(Storage storage) throws IOException {
    URI uri = path().toUri();
    if ("file".equals(uri.getScheme())) {
      return new ZipFile(uri.getPath(), StandardCharsets.ISO_8859_1);
    }
    java.nio.file.Path copy = Files.createTempFile("tablewright", ".zip");
    try (InputStream in = open(storage)) {
      try (OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
      return new ZipFile(
          copy.toFile(), ZipFile.OPEN_READ | ZipFile.OPEN_DELETE, StandardCharsets.ISO_8859_1);
    } finally {
      Files.deleteIfExists(copy);
    }
  }

  public final FSDataInputStream open(Storage storage) throws IOException {
    return storage.fileSystem(path()).open(path());
  }

  /** Refuses a file that was still being written while it was read. */
  public final void requireUnchanged(Storage storage) throws IOException {
    Optional<FileStatus> now = storage.status(path());
    // Some stores list times more finely than they report them.
    if (now.isEmpty()
        || now.get().getLen() != length()
        || Math.abs(now.get().getModificationTime() - modified()) >= 1000) {
      throw TablewrightException.failed(
          this, "it changed while it was read", "Run the command again once it is complete");
    }
  }

  @Override
  public final String toString() {
    return Storage.display(path());
  }
}
