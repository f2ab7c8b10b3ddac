package io.tablewright.support.format;

import io.tablewright.api.Context;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.SortedMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/**
 * A format whose files know their columns. It reads one file, and gets tables of many from that.
 */
public abstract class TypedFormat implements FileFormat, Serializable {
  private static final long serialVersionUID = 1;

  private final String ending;
  private final String magic;

  /**
   * Files are known by an ending such as {@code .orc}, or else by the ASCII that they start with.
   */
  protected TypedFormat(String ending, String magic) {
    this.ending = ending;
    this.magic = magic;
  }

  /** The columns of a file. */
  protected abstract StructType schema(Storage storage, Path file) throws IOException;

  /**
   * The rows whose blocks start within a range of a file's bytes.
   *
   * @param columns some of its {@link #schema}
   */
  protected abstract BatchReader open(
      Storage storage, Path file, long from, long to, StructType columns, Options options)
      throws IOException;

  /** How many rows a file has, by its footer or its blocks' headers. */
  protected abstract long rows(Storage storage, Path file) throws IOException;

  @Override
  public final boolean claims(FileStatus file, boolean isPart, Storage storage) throws IOException {
    String name = file.getPath().getName().toLowerCase(Locale.ROOT);
    if (name.endsWith(ending) || !isPart || !name.matches("[^.]*(\\.c?\\d+)?")) {
      return name.endsWith(ending);
    }
    try (InputStream in = storage.fileSystem(file.getPath()).open(file.getPath())) {
      return magic.equals(new String(in.readNBytes(magic.length()), StandardCharsets.ISO_8859_1));
    }
  }

  @Override
  public final Table table(
      TableName name, SortedMap<String, FileStatus> files, Options options, Context context) {
    return new TypedTable(name, this, files, options, context.engine());
  }
}
