package io.tablewright.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.auto.value.AutoValue;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A data file with its deletion vector, if any: what a log adds and removes. */
@AutoValue
abstract class DataFile {
  static final long UNKNOWN = -1;

  /** As the log spells it, which a remove must repeat. */
  abstract String uri();

  /** Decoded, and relative to the table unless it is absolute. */
  abstract String path();

  abstract @Nullable DeletionVector vector();

  abstract long bytes();

  /** Physical rows by the statistics, or {@link #UNKNOWN}. */
  abstract long records();

  /** The values of partition columns that are not NULL, if they were asked for. */
  abstract Map<String, String> partition();

  static DataFile of(String uri, @Nullable DeletionVector vector, long bytes, long records) {
    return new AutoValue_DataFile(
        uri, decode(uri), vector, bytes, records < 0 ? UNKNOWN : records, Map.of());
  }

  final long deleted() {
    DeletionVector vector = vector();
    return vector == null ? 0 : vector.cardinality();
  }

  final DataFile withRecords(long records) {
    return new AutoValue_DataFile(uri(), path(), vector(), bytes(), records, partition());
  }

  final DataFile inPartition(Map<String, String> values) {
    return values.isEmpty()
        ? this
        : new AutoValue_DataFile(uri(), path(), vector(), bytes(), records(), values);
  }

  /** What an add and its remove have in common. */
  final String key() {
    DeletionVector vector = vector();
    return vector == null
        ? path()
        : path()
            + '\0'
            + DeletionVector.id(vector.storageType(), vector.pathOrInline(), vector.offset());
  }

  final Path location(Path table) {
    return resolve(table, path());
  }

  static Path resolve(Path base, String path) {
    return new Path(
        base, path.matches("[A-Za-z][\\w+.-]*:/.*") ? new Path(path) : new Path(null, null, path));
  }

  /** Writers differ in what they escape, and in how they spell a local absolute path. */
  static String decode(String uri) {
    String path = uri.startsWith("file:/") ? uri.replaceFirst("^file:(//(?=/))?", "") : uri;
    try {
      return path.indexOf('%') < 0
          ? path
          : java.net.URLDecoder.decode(path.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException notEscaped) {
      return path;
    }
  }
}
