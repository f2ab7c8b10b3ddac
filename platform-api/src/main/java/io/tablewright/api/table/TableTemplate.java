package io.tablewright.api.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A reference in which {@code {table}}, {@code {schema}} or {@code {database}} stands for a part of
 * another table's name. Whatever that name holds, it stays one part.
 */
public final class TableTemplate {
  /** A folder whose name ends so would pass for a file. */
  public static final Pattern FILE_ENDING =
      Pattern.compile("(?i)\\.(csv|tsv|txt|xls[xm]?|jsonl?|html?|xml|orc|avro)(\\.gz)?\\z");

  private static final Pattern PART = Pattern.compile("\\{(table|schema|database)}");
  private static final Pattern PACKED_ENDING =
      Pattern.compile(
          "(?i)(?<=.)\\.((csv|tsv|psv|tab|txt|jsonl?|ndjson)(\\.(gz|bz2|zst|zip))?|xls[xm]?|zip|orc|avro|parquet)\\z");
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{L}\\p{M}\\p{N}_$#-]+( +[\\p{L}\\p{M}\\p{N}_$#-]+)*");

  /** What would leave a folder, hide it, or make it a glob, a partition, a version or a file. */
  private static final Pattern UNSAFE =
      Pattern.compile(
          "\\A[_. ]|[. ]\\z|[^\\p{L}\\p{M}\\p{N}_$#. ()&-]|\\.(?=(?i:[a-z]{3,7}|gz|bz2)\\z)");

  private static final Pattern ESCAPES = Pattern.compile("(%[0-9A-F]{2})+");

  private final String text;
  private final boolean isPath;

  private TableTemplate(String text, boolean isPath) {
    this.text = text;
    this.isPath = isPath;
  }

  public static TableTemplate of(String text, Tables tables) throws IOException {
    return new TableTemplate(text, tables.path(text).isPresent());
  }

  public static boolean isOne(String reference) {
    return PART.matcher(reference).find();
  }

  /** The reference with a wildcard for each part. */
  public static String pattern(String reference) {
    return PART.matcher(reference).replaceAll("*");
  }

  /** A path's folder before its first part, which holds all that it can mean. */
  public static String stem(String reference) {
    return reference.replaceFirst("(?s)(?<=/)[^/]*" + PART.pattern() + ".*", "");
  }

  /** The parts of a name. That of a file has no ending, and a database may stand for the schema. */
  public static Map<String, String> partsOf(TableName name) {
    boolean atPath = name.reference().equals(name.location());
    String table = atPath ? unescape(withoutEnding(name.table())) : name.table();
    String database = atPath ? unescape(name.database()) : name.database();
    return Map.of(
        "table", table, "schema", Objects.toString(name.schema(), database), "database", database);
  }

  /** A file's name without the ending that tells its format. */
  public static String withoutEnding(String file) {
    return PACKED_ENDING.matcher(file).replaceFirst("");
  }

  /**
   * The reference for a table.
   *
   * @param own what the user has given to stand for {@code {table}}, as it is
   */
  public String fill(TableName name, Optional<String> own) {
    Map<String, String> parts = partsOf(name);
    return PART.matcher(text)
        .replaceAll(
            part ->
                Matcher.quoteReplacement(
                    own.filter(any -> part.group(1).equals("table"))
                        .orElseGet(() -> safe(name, requireNonNull(parts.get(part.group(1)))))));
  }

  /** The parts that would give a table's name, as far as they can be told. */
  public Map<String, String> partsIn(TableName name) {
    String tail =
        text.substring(isPath ? text.lastIndexOf('/', text.indexOf('{')) + 1 : 0)
            .replaceFirst("^[\\w-]+:", "");
    List<String> order = PART.matcher(tail).results().map(part -> part.group(1)).collect(toList());
    String shape =
        Stream.of(PART.split(tail.replaceFirst("/+$", ""), -1))
            .map(Pattern::quote)
            .collect(joining(isPath ? "([^/]+)" : "([^.]+)"));
    Matcher found =
        Pattern.compile("(?is)(?:.*[" + (isPath ? "/" : ".") + "])?" + shape)
            .matcher(isPath ? name.reference() : name.qualified());
    Map<String, String> parts = new HashMap<>();
    for (int i = 0; found.matches() && i < order.size(); i++) {
      parts.put(order.get(i), isPath ? unescape(found.group(i + 1)) : found.group(i + 1));
    }
    return parts;
  }

  private String safe(TableName table, String part) {
    if (part.isEmpty() || !(isPath || PLAIN.matcher(part).matches())) {
      throw TablewrightException.invalid(
          table,
          "'" + part + "' cannot be part of " + text,
          "Give the table another name there, with --rules");
    }
    return isPath ? UNSAFE.matcher(part).replaceAll(mark -> escape(mark.group())) : part;
  }

  private static String escape(String character) {
    StringBuilder codes = new StringBuilder();
    for (byte code : character.getBytes(UTF_8)) {
      codes.append(String.format(Locale.ROOT, "%%%02X", code));
    }
    return codes.toString();
  }

  private static String unescape(String name) {
    return ESCAPES
        .matcher(name)
        .replaceAll(codes -> Matcher.quoteReplacement(URLDecoder.decode(codes.group(), UTF_8)));
  }

  @Override
  public String toString() {
    return text;
  }
}
