package io.tablewright.support.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.toSet;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.replace.Backup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** The row count and column names of a Parquet file, from one read of its end. */
@AutoValue
public abstract class ParquetFooter {
  /** Most footers fit, and a second request costs more than these bytes do. */
  private static final int TAIL_BYTES = 32 << 10;

  /** A footer's length, and the magic number. */
  private static final int TRAILER_BYTES = 8;

  private static final int MAX_FOOTER_BYTES = 512 << 20;
  private static final String MAGIC = "PAR1";

  public abstract long rows();

  /** The names of the leaf columns, in lower case. */
  public abstract Set<String> columns();

  public static ParquetFooter read(Storage storage, FileStatus file) throws IOException {
    return read(storage, file.getPath(), file.getLen());
  }

  public static ParquetFooter read(Storage storage, Path file, long length) throws IOException {
    FileMetaData metadata = metadata(storage, file, length);
    // Not the footer's own total, which some writers leave at 0.
    long rows = metadata.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
    Set<String> columns =
        metadata.getSchema().stream()
            .filter(SchemaElement::isSetType)
            .map(column -> column.getName().toLowerCase(Locale.ROOT))
            .collect(toSet());
    return new AutoValue_ParquetFooter(rows, columns);
  }

  /** How many rows some Parquet files hold, or {@link Backup#UNKNOWN_ROWS} if one is damaged. */
  public static long rows(Storage storage, Collection<FileStatus> files) throws IOException {
    try {
      return storage
          .each(files, file -> file.getLen() == 0 ? 0 : read(storage, file).rows())
          .stream()
          .reduce(0L, Long::sum);
    } catch (TablewrightException damaged) {
      return Backup.UNKNOWN_ROWS;
    }
  }

  /** The whole footer. */
  public static FileMetaData metadata(Storage storage, Path file, long length) throws IOException {
    if (length < MAGIC.length() + TRAILER_BYTES) {
      throw damaged(file, "it has only " + Math.max(length, 0) + " bytes");
    }
    try (FSDataInputStream in = storage.fileSystem(file).open(file)) {
      byte[] tail = last(in, length, (int) Math.min(length, TAIL_BYTES));
      String magic = new String(tail, tail.length - MAGIC.length(), MAGIC.length(), US_ASCII);
      if (!magic.equals(MAGIC)) {
        throw damaged(file, magic.equals("PARE") ? "its footer is encrypted" : "it has no footer");
      }
      int size =
          ByteBuffer.wrap(tail).order(ByteOrder.LITTLE_ENDIAN).getInt(tail.length - TRAILER_BYTES);
      if (size <= 0 || size > Math.min(MAX_FOOTER_BYTES, length - TRAILER_BYTES)) {
        throw damaged(file, "its footer claims " + size + " bytes");
      }
      int needed = size + TRAILER_BYTES;
      byte[] bytes = needed <= tail.length ? tail : last(in, length, needed);
      return parse(file, new ByteArrayInputStream(bytes, bytes.length - needed, size));
    }
  }

  /** Whether a file starts as Parquet files do. */
  public static boolean hasMagic(Storage storage, FileStatus file) throws IOException {
    try (InputStream in = storage.fileSystem(file.getPath()).open(file.getPath())) {
      return new String(in.readNBytes(MAGIC.length()), US_ASCII).equals(MAGIC);
    }
  }

  private static byte[] last(FSDataInputStream in, long length, int count) throws IOException {
    byte[] bytes = new byte[count];
    in.readFully(length - count, bytes);
    return bytes;
  }

  private static FileMetaData parse(Path file, InputStream footer) {
    try {
      return Util.readFileMetaData(footer);
    } catch (IOException | RuntimeException malformed) {
      throw damaged(file, "its footer is malformed").causedBy(malformed);
    }
  }

  private static TablewrightException damaged(Path file, String cause) {
    return TablewrightException.invalid(
        Storage.display(file),
        "not a readable Parquet file, as " + cause,
        "Write it again, or move it out of the table");
  }
}
