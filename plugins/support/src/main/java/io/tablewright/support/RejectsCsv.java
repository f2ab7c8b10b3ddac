package io.tablewright.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.text.RejectCounter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Rejects as one CSV file, which people will open in a spreadsheet. */
final class RejectsCsv implements RejectStore {
  private static final byte[] HEADER =
      (String.join(",", RejectCounter.REJECTS.fieldNames()) + "\n").getBytes(UTF_8);

  /** What a spreadsheet would run, unless it is a mere number. */
  private static final Pattern FORMULA = Pattern.compile("(?s)(?![-+][\\d.,]*$)[-+=@\\t\\r].*");

  private final Path file;
  private final Engine engine;

  private RejectsCsv(Path file, Engine engine) {
    this.file = file;
    this.engine = engine;
  }

  static RejectStore open(String reference, Engine engine) throws IOException {
    Storage storage = engine.storage();
    Path file = storage.path(reference);
    Optional<FileStatus> existing = storage.status(file);
    if (existing.isPresent() && !(existing.get().isFile() && holdsRejects(file, storage))) {
      throw RejectStore.taken(reference);
    }
    return new RejectsCsv(file, engine);
  }

  private static boolean holdsRejects(Path file, Storage storage) throws IOException {
    try (InputStream in = storage.fileSystem(file).open(file)) {
      byte[] start = in.readNBytes(HEADER.length);
      return start.length == 0 || Arrays.equals(start, HEADER);
    }
  }

  @Override
  public void write(Data rejects) throws IOException {
    try (JoinedFile joined = new JoinedFile(file, engine)) {
      joined.writeParts(rejects, RejectsCsv::writePart);
      joined.replace(
          out -> {
            out.write(HEADER);
            joined.readParts(part -> part.transferTo(out));
          });
    }
  }

  private static boolean writePart(BatchReader batches, OutputStream out) throws IOException {
    StructField[] fields = RejectCounter.REJECTS.fields();
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      for (int row = 0; row < rows; row++) {
        StringJoiner line = new StringJoiner(",", "", "\n");
        for (int column = 0; column < fields.length; column++) {
          line.add(cell(VectorValues.get(batches.column(column), row, fields[column].dataType())));
        }
        out.write(line.toString().getBytes(UTF_8));
      }
    }
    return true;
  }

  private static String cell(@Nullable Object value) {
    String text = Objects.toString(value, "");
    return StringEscapeUtils.escapeCsv(FORMULA.matcher(text).matches() ? "'" + text : text);
  }
}
