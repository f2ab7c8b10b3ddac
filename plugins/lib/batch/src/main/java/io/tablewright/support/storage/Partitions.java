package io.tablewright.support.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.SqlQuoting;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.binary.Hex;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Partition folders, such as {@code region=EU/day=2024-05-01}, as Spark and Hive name them. */
public final class Partitions {
  /** What stands for NULL in a folder's name. */
  public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /** What Hive and Spark escape in a folder's name, beside control characters. */
  private static final String RESERVED = "\"#%'*/:=?\\{[]^\u007f";

  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})++");

  private Partitions() {}

  /** The values that a relative path gives to columns, in its order. */
  public static Map<String, String> parse(String path) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String folder : path.split("/", -1)) {
      int equals = folder.indexOf('=');
      if (equals > 0) {
        values.put(unescape(folder.substring(0, equals)), unescape(folder.substring(equals + 1)));
      }
    }
    return values;
  }

  /** The partition of a file, by its path from the top of the table. */
  public static String of(String file) {
    return file.substring(0, Math.max(0, file.lastIndexOf('/')));
  }

  /** The relative path of these values. */
  public static String path(Map<String, String> values) {
    return values.entrySet().stream()
        .map(value -> escapeName(value.getKey()) + "=" + escape(value.getValue()))
        .collect(joining("/"));
  }

  /** Readers would skip a folder whose name starts with a dot. */
  public static String escapeName(String column) {
    return column.startsWith(".") ? "%2E" + escape(column.substring(1)) : escape(column);
  }

  public static String escape(String text) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char letter = text.charAt(i);
      if (letter < ' ' || RESERVED.indexOf(letter) >= 0) {
        name.append(String.format(Locale.ROOT, "%%%02X", (int) letter));
      } else {
        name.append(letter);
      }
    }
    return name.toString();
  }

  /** Spark escapes only ASCII, but pyarrow and DuckDB also the bytes of UTF-8. */
  private static String unescape(String name) {
    return name.indexOf('%') < 0
        ? name
        : ESCAPES
            .matcher(name)
            .replaceAll(
                escapes -> {
                  String text = URLDecoder.decode(escapes.group(), UTF_8);
                  return Matcher.quoteReplacement(
                      text.contains("\uFFFD") && !escapes.group().contains("%EF%BF%BD")
                          ? URLDecoder.decode(escapes.group(), StandardCharsets.ISO_8859_1)
                          : text);
                });
  }

  /** The condition, in Spark SQL, that a row lies in one of the partitions. */
  public static String contain(List<Map<String, String>> partitions, StructType schema) {
    return partitions.stream()
        .map(
            partition ->
                partition.entrySet().stream()
                    .map(
                        value ->
                            has(
                                ColumnNames.find(schema, value.getKey()).orElseThrow(),
                                value.getValue()))
                    .collect(joining(" AND ")))
        .collect(joining(" OR "));
  }

  private static String has(StructField field, String value) {
    String column = SqlQuoting.identifier(field.name());
    // As bytes, so that no setting changes how the literal is read.
    String text = "string(X'" + Hex.encodeHexString(value.getBytes(UTF_8)) + "')";
    return value.equals(NULL)
        ? column + " IS NULL"
        : column + " = cast(" + text + " AS " + field.dataType().sql() + ")";
  }
}
