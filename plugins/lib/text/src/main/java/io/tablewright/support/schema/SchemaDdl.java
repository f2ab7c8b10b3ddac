package io.tablewright.support.schema;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Excerpts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/**
 * A {@code CREATE TABLE} statement, or just its columns. Spark's parser refuses the names and types
 * of other databases, so it is asked only about nested types.
 */
final class SchemaDdl {
  private static final String QUOTED =
      "'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|`(?:[^`]++|``)*+`|\\[[^\\]]++\\]";
  private static final Pattern TOKEN =
      Pattern.compile("(?sU)--[^\\n]*|/\\*.*?\\*/|(" + QUOTED + "|[\\w$#]+|\\S)");

  /** The words with which something other than a column starts. */
  private static final Pattern TABLE_RULE =
      Pattern.compile(
          "(?i)(constraint \\S+ )?((primary|foreign) key|unique|check)\\b.*\\(.*|(fulltext )?(key|index) (\\S+ )?\\( [^\\d].*");

  /** The words that end a column's type. */
  private static final Pattern CLAUSE =
      Pattern.compile(
          "(?i)not|null|default|primary|unique|comment|collate|charset|constraint|references|check|identity|auto_increment|generated|options|encode|sparse|rowguidcol");

  private final String source;
  private final Optional<TypeNames> typeNames;

  SchemaDdl(String source, Optional<TypeNames> typeNames) {
    this.source = source;
    this.typeNames = typeNames;
  }

  static boolean isDdl(String text) {
    return Pattern.compile("(?U)\\s*(--|/\\*|(\\w+|`[^`]+`)(\\s+|\\s*:\\s*)[\\w\\[])")
        .matcher(text)
        .lookingAt();
  }

  List<StructField> read(String text) {
    List<String> tokens =
        TOKEN
            .matcher(text)
            .results()
            .map(token -> token.group(1))
            .filter(Objects::nonNull)
            .collect(toList());
    List<Integer> creations = positions(tokens, "table");
    creations.removeIf(
        at ->
            tokens.subList(Math.max(0, at - 4), at).stream().noneMatch("create"::equalsIgnoreCase));
    if (creations.size() > 1) {
      throw TablewrightException.invalid(
          source, "it creates " + creations.size() + " tables", "Keep the one that is meant");
    }
    List<List<String>> items =
        creations.isEmpty() ? items(tokens, 0) : itemsAfter(tokens, creations.get(0));
    for (int at : positions(tokens, "partitioned")) {
      // Hive's partition columns stand apart, whereas Spark's are only named there.
      itemsAfter(tokens, at).stream()
          .filter(item -> item.size() > 1 && !item.get(1).equals("("))
          .forEach(items::add);
    }
    Set<String> key = new HashSet<>();
    alterations(tokens).forEach(items::add);
    for (List<String> item : items) {
      if (String.join(" ", item).matches("(?is)(.* )?check \\(.*")) {
        throw TablewrightException.invalid(
            source,
            "it has a CHECK, which cannot be followed here",
            "Remove it, and give it to refresh --check");
      }
      if (isTableRule(item)) {
        positions(item, "primary")
            .forEach(
                at ->
                    itemsAfter(item, at)
                        .forEach(column -> key.add(ColumnNames.key(bare(column.get(0))))));
      }
    }
    TypeNames names = typeNames.orElse(dialectOf(text, tokens));
    return items.stream()
        .filter(item -> !isTableRule(item))
        .map(item -> field(item, names, key))
        .collect(toList());
  }

  /** What ALTER TABLE adds, as pg_dump and SSMS print keys and checks there. */
  private List<List<String>> alterations(List<String> tokens) {
    List<List<String>> rules = new ArrayList<>();
    for (int at : positions(tokens, "alter")) {
      List<String> statement =
          tokens.stream().skip(at).takeWhile(token -> !token.matches("(?i);|go")).collect(toList());
      List<Integer> adds = positions(statement, "add");
      List<String> added =
          adds.isEmpty() ? List.of() : statement.subList(adds.get(0) + 1, statement.size());
      String text = String.join(" ", statement);
      if (isTableRule(added)) {
        rules.add(added);
      } else if (text.matches(
              "(?is)alter table .* (add|modify|change|drop|rename|type|not null)\\b.*")
          && !text.matches("(?is).* (default|identity) .*")) {
        throw TablewrightException.invalid(
            source,
            "an ALTER TABLE in it changes the columns",
            "Make that change in its CREATE TABLE");
      }
    }
    return rules;
  }

  private static TypeNames dialectOf(String text, List<String> tokens) {
    if (tokens.stream().anyMatch(token -> token.matches("\\[\\D.*\\]"))) {
      return TypeNames.TSQL;
    }
    return Pattern.compile("PostgreSQL|character varying|with(out)? time zone|::")
            .matcher(text)
            .find()
        ? TypeNames.POSTGRES
        : TypeNames.SPARK;
  }

  private static boolean isTableRule(List<String> item) {
    return TABLE_RULE.matcher(String.join(" ", item)).matches();
  }

  private static List<Integer> positions(List<String> tokens, String word) {
    return IntStream.range(0, tokens.size())
        .filter(at -> tokens.get(at).equalsIgnoreCase(word))
        .boxed()
        .collect(toList());
  }

  private static List<List<String>> itemsAfter(List<String> tokens, int from) {
    int open = tokens.subList(from, tokens.size()).indexOf("(");
    return open < 0 ? new ArrayList<>() : items(tokens, from + open + 1);
  }

  /** The parts of a list between its commas, up to the bracket that closes it. */
  private static List<List<String>> items(List<String> tokens, int from) {
    List<List<String>> items = new ArrayList<>();
    List<String> item = new ArrayList<>();
    int round = 0;
    int angled = 0;
    for (String token : tokens.subList(from, tokens.size())) {
      round += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      angled += round != 0 ? 0 : token.equals("<") ? 1 : token.equals(">") ? -1 : 0;
      if (round < 0 || token.equals(";")) {
        break;
      }
      if (token.equals(",") && round + angled == 0) {
        items.add(item);
        item = new ArrayList<>();
      } else {
        item.add(token);
      }
    }
    items.add(item);
    items.removeIf(List::isEmpty);
    return items;
  }

  private StructField field(List<String> item, TypeNames names, Set<String> key) {
    String name = bare(item.get(0));
    int start = item.size() > 1 && item.get(1).equals(":") ? 2 : 1;
    int end = Math.max(start, item.lastIndexOf(">") + 1);
    while (end < item.size()
        && !CLAUSE.matcher(item.get(end)).matches()
        && !String.join(" ", item.subList(end, item.size())).matches("(?is)character set .*")) {
      end++;
    }
    String type =
        item.subList(start, end).stream()
            .map(token -> token.startsWith("[") ? bare(token) : token)
            .collect(joining(" "))
            .replace(" [ ]", "[]");
    boolean isRequired =
        key.contains(ColumnNames.key(name))
            || item.subList(end, item.size()).stream()
                .filter(token -> !token.startsWith("'"))
                .collect(joining(" "))
                .matches("(?is).*\\b(not null|primary key)\\b.*");
    MetadataBuilder details = new MetadataBuilder();
    try {
      if (type.matches("(?is)enum \\(.*")) {
        details.putStringArray(
            Typing.PATTERN,
            FieldKeys.oneOf(
                itemsAfter(item, start).stream()
                    .map(member -> bare(member.get(0)))
                    .collect(toList())));
        return new StructField(name, DataTypes.StringType, !isRequired, details.build());
      }
      return new StructField(name, names.parse(type, details), !isRequired, details.build());
    } catch (IllegalArgumentException unknown) {
      throw TablewrightException.invalid(
          source,
          "column " + name + " has the type '" + Excerpts.of(type) + "'",
          String.valueOf(unknown.getMessage()));
    }
  }

  private static String bare(String token) {
    if (!token.matches(QUOTED)) {
      return token;
    }
    String quote = token.substring(token.length() - 1);
    return token.substring(1, token.length() - 1).replace(quote + quote, quote);
  }
}
