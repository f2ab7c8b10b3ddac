package io.tablewright.jdbc;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.Wildcard;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What a user wrote after the connection: {@code table}, {@code schema.table} or {@code
 * database.schema.table}. A part may stand in double quotes or brackets, and outside them {@code *}
 * matches any text.
 */
final class NamePattern {
  private static final Pattern PART =
      Pattern.compile(
          "\\G(?:\"((?:[^\"]++|\"\")*+)\"|\\[((?:[^\\]]++|]])*+)]|([^.]*))(\\.|\\z)",
          Pattern.DOTALL);

  /** What would be read as several parts, a pattern, a quoted part or a version. */
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[.*]|\\A[\"\\[]|@v?\\d+\\z");

  private static final int MOST_PARTS = 3;

  private final List<String> parts = new ArrayList<>();
  private final List<Predicate<String>> matchers = new ArrayList<>();
  private final Wildcard whole;
  private final boolean hasWildcard;

  NamePattern(String text) {
    boolean wild = false;
    Matcher part = PART.matcher(text);
    for (boolean more = true; more && part.find(); more = !part.group(4).isEmpty()) {
      String bare = part.group(3);
      String name = bare == null ? unquote(part) : bare;
      parts.add(name);
      matchers.add(bare == null ? name::equalsIgnoreCase : Wildcard.of(bare)::matches);
      wild |= bare != null && bare.contains("*");
    }
    hasWildcard = wild;
    whole = Wildcard.of(text);
  }

  /** A part, written so that it is read as itself. */
  static String literal(String part) {
    return NEEDS_QUOTES.matcher(part).find() ? '"' + part.replace("\"", "\"\"") + '"' : part;
  }

  private static String unquote(Matcher part) {
    String quoted = part.group(1);
    return quoted == null ? part.group(2).replace("]]", "]") : quoted.replace("\"\"", "\"");
  }

  boolean hasWildcard() {
    return hasWildcard;
  }

  /** Whether it starts with this database's name. */
  boolean namesDatabase(String database) {
    return parts.size() >= MOST_PARTS && matchers.get(0).test(database);
  }

  /** The tables that it means, by the first reading that finds any. */
  <T extends Table> List<T> select(List<T> tables, Predicate<T> inDefaultSchema) {
    List<Predicate<T>> readings = new ArrayList<>();
    if (!hasWildcard) {
      Predicate<T> exact = table -> parts.equals(lastParts(table.name(), parts.size()));
      readings.add(parts.size() == 1 ? exact.and(inDefaultSchema) : exact);
    }
    Predicate<T> byParts = table -> matchesParts(table.name());
    readings.add(parts.size() == 1 && !hasWildcard ? byParts.and(inDefaultSchema) : byParts);
    // The columns of a result show a name without quotes, and it has to work when pasted.
    readings.add(table -> matchesWhole(table.name(), inDefaultSchema.test(table)));
    return readings.stream()
        .map(reading -> tables.stream().filter(reading).collect(toList()))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private boolean matchesParts(TableName name) {
    List<String> actual = lastParts(name, parts.size());
    return actual.size() == parts.size()
        && IntStream.range(0, parts.size()).allMatch(i -> matchers.get(i).test(actual.get(i)));
  }

  private boolean matchesWhole(TableName name, boolean inDefaultSchema) {
    return parts.size() > 1
        && IntStream.rangeClosed(inDefaultSchema ? 1 : 2, MOST_PARTS)
            .anyMatch(count -> whole.matches(String.join(".", lastParts(name, count))));
  }

  private static List<String> lastParts(TableName name, int count) {
    String schema = name.schema();
    List<String> all =
        schema == null
            ? List.of(name.database(), name.table())
            : List.of(name.database(), schema, name.table());
    return all.subList(Math.max(0, all.size() - count), all.size());
  }
}
