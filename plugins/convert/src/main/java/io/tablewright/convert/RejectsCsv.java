package io.tablewright.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchData;
import io.tablewright.api.batch.BatchData.Batches;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Values;
import io.tablewright.support.text.Ledger;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Rejects as one CSV file, which people will open in a spreadsheet. */
final class RejectsCsv implements RejectStore {
  private static final byte[] HEADER =
      (String.join(",", Ledger.REJECTS.fieldNames()) + "\n").getBytes(UTF_8);

  /** What a spreadsheet would run, unless it is a mere number. */
  private static final Pattern FORMULA = Pattern.compile("(?s)(?![-+][\\d.,]*$)[-+=@\\t\\r].*");

  private final Path file;
  private final Storage storage;

  private RejectsCsv(Path file, Storage storage) {
    this.file = file;
    this.storage = storage;
  }

  static RejectStore open(String reference, Storage storage) throws IOException {
    Path file = storage.path(reference);
    Optional<FileStatus> existing = storage.status(file);
    if (existing.isPresent() && !(existing.get().isFile() && holdsRejects(file, storage))) {
      throw RejectStore.taken(reference);
    }
    return new RejectsCsv(file, storage);
  }

  private static boolean holdsRejects(Path file, Storage storage) throws IOException {
    try (InputStream in = storage.fileSystem(file).open(file)) {
      byte[] start = in.readNBytes(HEADER.length);
      return start.length == 0 || Arrays.equals(start, HEADER);
    }
  }

  @Override
  public void write(Data rejects) throws IOException {
    FileSystem files = storage.fileSystem(file);
    Path scratch =
        new Path(file.getParent(), new Path(null, null, "." + file.getName() + ".parts"));
    try {
      Optional<FileStatus> old = storage.status(file);
      if (old.isPresent() && old.get().getPermission().getOtherAction() == FsAction.NONE) {
        // The parts hold the same rows as the file, which is kept from others.
        files.mkdirs(scratch, new FsPermission("700"));
      }
      storage.replace(
          file,
          out -> {
            out.write(HEADER);
            if (rejects instanceof BatchData) {
              for (Path part :
                  ((BatchData) rejects)
                      .map(
                          "Storing rejects",
                          (piece, batches, there) -> writePart(batches, scratch, there))) {
                try (InputStream in = files.open(part)) {
                  in.transferTo(out);
                }
              }
            } else {
              for (Iterator<Row> rows = rejects.dataset().toLocalIterator(); rows.hasNext(); ) {
                out.write(line(rows.next()::get));
              }
            }
          });
    } finally {
      files.delete(scratch, true);
    }
  }

  private static Path writePart(Batches batches, Path folder, Storage storage) throws IOException {
    Path part = new Path(folder, UUID.randomUUID().toString());
    StructField[] fields = Ledger.REJECTS.fields();
    try (OutputStream out = storage.fileSystem(part).create(part, false)) {
      for (Batch next = batches.next(); next != null; next = batches.next()) {
        Batch batch = next;
        for (int i = 0; i < batch.rows(); i++) {
          int row = i;
          out.write(
              line(column -> Values.get(batch.column(column), row, fields[column].dataType())));
        }
      }
    }
    return part;
  }

  private static byte[] line(IntFunction<@Nullable Object> values) {
    return IntStream.range(0, Ledger.REJECTS.size())
        .mapToObj(column -> Objects.toString(values.apply(column), ""))
        .map(
            text ->
                StringEscapeUtils.escapeCsv(FORMULA.matcher(text).matches() ? "'" + text : text))
        .collect(joining(",", "", "\n"))
        .getBytes(UTF_8);
  }
}
