package io.tablewright.files.extract;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.support.JoinedFile;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import scala.Tuple2;

/** Rows on their way into one file, which appears whole or not at all. */
public final class Extract implements Staged {
  private static final Pattern ENDINGS = Pattern.compile("(?is).*\\.(csv|csv\\.gz|jsonl|xlsx)");
  private static final int WRITTEN_AT_ONCE = 1 << 16;

  private final Path file;
  private final boolean replaces;
  private final Context context;
  private final ExtractFormat format;
  private final JoinedFile parts;
  private final Set<String> cautions = new TreeSet<>();
  private long rows;

  private Extract(Path file, boolean replaces, ExtractFormat format, Context context) {
    this.file = file;
    this.replaces = replaces;
    this.context = context;
    this.format = format;
    this.parts = new JoinedFile(file, context.engine());
  }

  /** Whether a file of this name can be written. */
  public static boolean writes(String name) {
    return ENDINGS.matcher(name).matches();
  }

  /** Writes the rows out of sight. Unless it {@code replaces}, the commit makes a new file. */
  public static Staged stage(
      Path file, boolean replaces, Data data, Options options, Context context) throws IOException {
    String name = Storage.display(file);
    for (Option<?> option : ParquetOutput.OPTIONS) {
      if (options.has(option)) {
        throw TablewrightException.invalid(
            "--" + option.name(), "it has no effect on " + name, "Leave it out");
      }
    }
    StructType columns = writable(data.schema());
    if (columns.size() == 0) {
      throw TablewrightException.invalid(name, "the rows have no columns", "Leave this table out");
    }
    ExtractFormat format = formatOf(name, columns, context.engine().timeZone());
    data.rowCount().ifPresent(format::requireRoom);
    Extract extract = new Extract(file, replaces, format, context);
    boolean isStaged = false;
    try {
      extract.write(data);
      isStaged = true;
      return extract;
    } finally {
      if (!isStaged) {
        extract.close();
      }
    }
  }

  private static StructType writable(StructType schema) {
    Set<String> names = new HashSet<>();
    return Schemas.map(
        schema,
        field -> {
          DataType type = Schemas.plain(DeclaredType.storable(field).dataType());
          if (!names.add(ColumnNames.key(field.name()))) {
            throw TablewrightException.invalid(
                "The column " + field.name(),
                "the rows have it twice",
                "Give each column a name of its own");
          }
          if (!TextRules.canRead(type)) {
            throw TablewrightException.invalid(
                "The column " + field.name(),
                "a file of text cannot hold its type, " + type.simpleString(),
                "Cast it in sql, or leave it out with --columns");
          }
          return DataTypes.createStructField(field.name(), type, true);
        });
  }

  private static ExtractFormat formatOf(String file, StructType columns, ZoneId zone) {
    switch (FilenameUtils.getExtension(file.toLowerCase(Locale.ROOT))) {
      case "xlsx":
        return new SheetExtract(file, columns, zone);
      case "jsonl":
        return new JsonExtract(columns, zone);
      case "gz":
        return new CsvExtract(columns, zone, true);
      default:
        return new CsvExtract(columns, zone, false);
    }
  }

  private void write(Data data) throws IOException {
    ExtractFormat shipped = format;
    int width = data.schema().size();
    for (Tuple2<Long, Set<String>> part :
        parts.writeParts(data, (batches, out) -> encode(shipped, width, batches, out))) {
      rows += part._1();
      cautions.addAll(part._2());
    }
    format.requireRoom(rows);
    if (rows == 0 && format instanceof JsonExtract) {
      cautions.add("it has no rows, so it does not name the columns either.");
    }
  }

  /** Returns how many rows there were, and what will not read back. */
  private static Tuple2<Long, Set<String>> encode(
      ExtractFormat format, int width, BatchReader batches, OutputStream part) throws IOException {
    Set<String> cautions = new HashSet<>();
    ExtractFormat.Encoder encoder = format.encoder(cautions);
    TextBuffer text = new TextBuffer();
    Vector[] columns = new Vector[width];
    long all = 0;
    try (OutputStream out = format.packing(CloseShieldOutputStream.wrap(part))) {
      for (int rows = batches.next(); rows > 0; rows = batches.next()) {
        all += rows;
        format.requireRoom(all);
        for (int i = 0; i < width; i++) {
          columns[i] = batches.column(i);
        }
        for (int row = 0; row < rows; row++) {
          encoder.add(columns, row, text);
          if (text.size() >= WRITTEN_AT_ONCE) {
            text.drainTo(out);
          }
        }
      }
      text.drainTo(out);
    }
    return new Tuple2<>(all, cautions);
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public Outcome commit() throws IOException {
    if (replaces) {
      parts.replace(out -> format.join(parts, out));
    } else if (!parts.create(out -> format.join(parts, out))) {
      return Outcome.refused("another run has written it meanwhile");
    }
    cautions.forEach(caution -> context.say("Warning: " + Storage.display(file) + ": " + caution));
    return Outcome.COMMITTED;
  }

  @Override
  public void close() throws IOException {
    parts.close();
  }
}
