package io.tablewright.delta.log;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.storage.FileTree;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.UUID;
import java.util.zip.CRC32;
import org.apache.commons.lang3.Validate;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** The rows of a data file that are deleted: a bitmap in the log itself, or in a file. */
@AutoValue
abstract class DeletionVector implements Serializable {
  private static final long serialVersionUID = 1;

  private static final String Z85 =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";
  private static final int UUID_CHARACTERS = 20;
  private static final int PORTABLE_MAGIC = 1681511377;

  /** {@code i} for inline, {@code u} for a file in the table, {@code p} for one at a path. */
  abstract String storageType();

  abstract String pathOrInline();

  /** Where the bitmap starts in its file, or {@link DataFile#UNKNOWN}. */
  abstract long offset();

  abstract long bytes();

  abstract long cardinality();

  static DeletionVector of(
      String storageType, String pathOrInline, long offset, long bytes, long cardinality) {
    return new AutoValue_DeletionVector(storageType, pathOrInline, offset, bytes, cardinality);
  }

  /** Tells a file's vectors apart. */
  static String id(String storageType, String pathOrInline, long offset) {
    return storageType + pathOrInline + (offset == DataFile.UNKNOWN ? "" : "@" + offset);
  }

  /** The descriptor that a {@code remove} action must repeat. */
  final Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("storageType", storageType());
    fields.put("pathOrInlineDv", pathOrInline());
    if (offset() != DataFile.UNKNOWN) {
      fields.put("offset", offset());
    }
    fields.put("sizeInBytes", bytes());
    fields.put("cardinality", cardinality());
    return fields;
  }

  /** The deleted rows of a data file that has so many. */
  final PrimitiveIterator.OfLong positions(Storage storage, Path table, Path data, long rows)
      throws IOException {
    try {
      Roaring64NavigableMap deleted = new Roaring64NavigableMap();
      byte[] stored = storageType().equals("i") ? z85(pathOrInline()) : read(storage, table);
      Validate.isTrue(
          ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN).getInt() == PORTABLE_MAGIC,
          "it is in an unknown format");
      deleted.deserializePortable(
          new DataInputStream(new ByteArrayInputStream(stored, Integer.BYTES, stored.length)));
      long found = deleted.getLongCardinality();
      Validate.isTrue(
          found == cardinality(), "it has %d rows, but the log says %d", found, cardinality());
      Validate.isTrue(found == deleted.rankLong(rows - 1), "it names rows that the file lacks");
      return deleted.stream().iterator();
    } catch (FileNotFoundException | EOFException | RuntimeException damaged) {
      throw TablewrightException.failed(
              Storage.display(data),
              "its deletion vector cannot be read: " + TablewrightException.describe(damaged),
              "If it belongs to an old version, choose a later one; else restore it from a copy")
          .causedBy(damaged);
    }
  }

  private byte[] read(Storage storage, Path table) throws IOException {
    Path file =
        storageType().equals("p")
            ? DataFile.resolve(table, DataFile.decode(pathOrInline()))
            : within(table);
    // Its size comes before it, and its checksum after.
    ByteBuffer framed = ByteBuffer.allocate(Math.toIntExact(bytes() + 2 * Integer.BYTES));
    try (FSDataInputStream in = storage.fileSystem(file).open(file)) {
      in.readFully(Math.max(1, offset()), framed.array());
    }
    byte[] stored = new byte[(int) bytes()];
    CRC32 sum = new CRC32();
    Validate.isTrue(framed.getInt() == stored.length, "it has another size than the log says");
    framed.get(stored);
    sum.update(stored);
    Validate.isTrue(framed.getInt() == (int) sum.getValue(), "it does not match its checksum");
    return stored;
  }

  private Path within(Path table) {
    int split = pathOrInline().length() - UUID_CHARACTERS;
    ByteBuffer id = ByteBuffer.wrap(z85(pathOrInline().substring(split)));
    return new Path(
        FileTree.child(table, pathOrInline().substring(0, split)),
        "deletion_vector_" + new UUID(id.getLong(), id.getLong()) + ".bin");
  }

  /** Five characters stand for four bytes. */
  private static byte[] z85(String text) {
    ByteBuffer bytes = ByteBuffer.allocate(text.length() / 5 * Integer.BYTES);
    for (int at = 0; at < text.length(); at += 5) {
      bytes.putInt(
          text.substring(at, at + 5)
              .chars()
              .reduce(0, (word, next) -> word * Z85.length() + Z85.indexOf(next)));
    }
    return bytes.array();
  }
}
