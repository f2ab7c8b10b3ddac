package io.tablewright.hive;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Writes one task's rows as a text table's files, and stops at the first that would not survive.
 */
final class TextWriter implements FlatMapFunction<Iterator<Row>, TextWriter.Written> {
  private static final long serialVersionUID = 1;
  private static final int MAX_OPEN_FILES = 200;

  private final Storage storage;
  private final Path folder;
  private final StructType columns;
  private final List<String> partitionColumns;
  private final String serde;
  private final Map<String, String> settings;
  private final long header;
  private final long footer;
  private final ZoneId zone;

  /** What one task wrote. */
  static final class Written implements Serializable {
    private static final long serialVersionUID = 1;

    /** The written files, by their paths within the folder. */
    final List<String> files = new ArrayList<>();

    /** What is wrong with the row that it stopped at, and where in the intake that row is. */
    @Nullable String loss;

    String lostFile = "";
    long lostRow;
  }

  /**
   * The rows have {@code columns}, the partition columns as text, and their file and place in it.
   */
  TextWriter(CatalogEntry table, StructType columns, Path folder, Engine engine) {
    this.storage = engine.storage();
    this.folder = folder;
    this.columns = columns;
    this.partitionColumns = table.partitionColumns();
    this.serde = table.layout().serde();
    this.settings = new HashMap<>(table.layout().options());
    settings.putAll(table.properties());
    this.header = CatalogRows.skipped(table, "header");
    this.footer = CatalogRows.skipped(table, "footer");
    this.zone = engine.timeZone();
  }

  @Override
  public Iterator<Written> call(Iterator<Row> rows)
      throws IOException, SerDeException, ClassNotFoundException {
    SerdeLines lines = new SerdeLines(serde, settings, columns, zone, storage.configuration());
    Written written = new Written();
    Map<String, TextFile> open = new HashMap<>();
    Row row = RowFactory.create();
    try {
      while (rows.hasNext()) {
        row = rows.next();
        String partition = partition(row);
        TextFile file = open.get(partition);
        if (file == null) {
          if (open.size() == MAX_OPEN_FILES) {
            finish(open);
          }
          written.files.add(partition + "part-" + UUID.randomUUID());
          file = new TextFile(written.files.get(written.files.size() - 1), lines.header());
          open.put(partition, file);
        }
        file.write(lines.of(row));
      }
      finish(open);
    } catch (SerdeLines.Loss loss) {
      written.loss = loss.getMessage();
      written.lostFile = row.getString(row.length() - 2);
      written.lostRow = row.getLong(row.length() - 1);
    } finally {
      open.values().forEach(file -> org.apache.hadoop.io.IOUtils.closeStream(file.out));
    }
    return List.of(written).iterator();
  }

  private String partition(Row row) throws SerdeLines.Loss {
    if (partitionColumns.isEmpty()) {
      return "";
    }
    Map<String, String> values = new LinkedHashMap<>();
    for (String column : partitionColumns) {
      String value = row.getString(columns.size() + values.size());
      if ("".equals(value) || Partitions.NULL.equals(value)) {
        throw new SerdeLines.Loss(column, value, "would be read back as NULL");
      }
      values.put(column, value == null ? Partitions.NULL : value);
    }
    return Partitions.path(values) + "/";
  }

  private static void finish(Map<String, TextFile> open) throws IOException {
    for (TextFile file : open.values()) {
      file.finish();
    }
    open.clear();
  }

  /** A file with the lines at either end that the table skips. */
  private final class TextFile {
    private final Path path;
    private final OutputStream out;
    private long lines;

    TextFile(String name, String names) throws IOException {
      path = FileTree.child(folder, name);
      out = new BufferedOutputStream(storage.fileSystem(path).create(path, false), 1 << 16);
      for (long i = 0; i < header; i++) {
        write(new Text(names));
      }
    }

    void write(Text line) throws IOException {
      out.write(line.getBytes(), 0, line.getLength());
      out.write('\n');
      lines++;
    }

    void finish() throws IOException {
      for (long i = 0; i < footer; i++) {
        write(new Text());
      }
      out.close();
      long found = 0;
      try (LineReader reader = new LineReader(storage.fileSystem(path).open(path))) {
        for (Text line = new Text(); reader.readLine(line) > 0; ) {
          found++;
        }
      }
      if (found != lines) {
        throw new IOException(path + " reads back as " + found + " lines rather than " + lines);
      }
    }
  }
}
