package io.tablewright.support;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import scala.Tuple2;

/** One file whose parts are written side by side, out of sight, and joined when it is published. */
public final class JoinedFile implements Closeable {
  private final Path file;
  private final Engine engine;
  private final Storage storage;
  private final Path scratch;
  private final List<Path> parts = new ArrayList<>();

  /** Writes the rows of one split, in any JVM, and returns what it has to say about them. */
  @FunctionalInterface
  public interface PartWriter<R> extends Serializable {
    R write(BatchReader rows, OutputStream out) throws IOException;
  }

  public JoinedFile(Path file, Engine engine) {
    this.file = file;
    this.engine = engine;
    this.storage = engine.storage();
    this.scratch =
        new Path(file.getParent(), new Path(null, null, "." + file.getName() + ".parts"));
  }

  /** Writes a part for each split, and returns the writer's results in the order of the rows. */
  public <R> List<R> writeParts(Data data, PartWriter<R> writer) throws IOException {
    Optional<FileStatus> old = storage.status(file);
    if (old.isPresent() && old.get().getPermission().getOtherAction() == FsAction.NONE) {
      // The parts hold the same rows as the file, which is kept from others.
      storage.fileSystem(file).mkdirs(scratch, new FsPermission("700"));
    }
    Path folder = scratch;
    List<R> results = new ArrayList<>();
    for (Tuple2<String, R> part :
        Batches.of(engine, data)
            .map(
                "Writing",
                (split, rows, there) -> {
                  String name = UUID.randomUUID().toString();
                  try (OutputStream out =
                      there.fileSystem(folder).create(new Path(folder, name), false)) {
                    return new Tuple2<>(name, writer.write(rows, out));
                  }
                })) {
      parts.add(new Path(scratch, part._1()));
      results.add(part._2());
    }
    return results;
  }

  /** Takes the bytes of one part. */
  @FunctionalInterface
  public interface PartReader {
    void read(InputStream part) throws IOException;
  }

  /** Shows each part to a reader, in the order of the rows. */
  public void readParts(PartReader reader) throws IOException {
    for (Path part : parts) {
      try (InputStream in = storage.fileSystem(part).open(part)) {
        reader.read(in);
      }
    }
  }

  /** Publishes the file over an earlier one. */
  public void replace(Storage.Content content) throws IOException {
    storage.replace(file, content);
  }

  /** Publishes the file unless there is one, and says whether it did. */
  public boolean create(Storage.Content content) throws IOException {
    return storage.create(file, new Path(scratch, UUID.randomUUID().toString()), content);
  }

  @Override
  public void close() throws IOException {
    storage.fileSystem(file).delete(scratch, true);
  }
}
