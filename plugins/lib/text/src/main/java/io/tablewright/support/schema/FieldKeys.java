package io.tablewright.support.schema;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.Schemas;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.VarcharType;

/**
 * The keys of a column in a schema's JSON, however they are spelled, and the limits that they set.
 */
final class FieldKeys {
  /** They bear on values in a way that no rule here follows. */
  private static final Set<String> UNSUPPORTED =
      Set.of(
          "multipleof",
          "oneof",
          "anyof",
          "allof",
          "not",
          "if",
          "minitems",
          "maxitems",
          "uniqueitems",
          "contains",
          "prefixitems",
          "minproperties",
          "maxproperties",
          "patternproperties",
          "formatminimum",
          "formatmaximum",
          "decimalchar",
          "groupchar",
          "truevalues",
          "falsevalues",
          "missingvalues",
          "nullvalues",
          "timezone",
          "roundingmode");

  private static final Map<String, String> OPERATORS =
      new TreeMap<>(
          Map.of(
              "minimum",
              ">=",
              "min",
              ">=",
              "exclusiveminimum",
              ">",
              "maximum",
              "<=",
              "max",
              "<=",
              "exclusivemaximum",
              "<"));

  private final String source;
  private final String column;
  private final Map<String, JsonNode> keys = new HashMap<>();
  private final Map<String, String> spellings = new HashMap<>();

  FieldKeys(String source, String column, JsonNode node) {
    this.source = source;
    this.column = column;
    for (JsonNode holder : List.of(node.path("constraints"), node)) {
      holder
          .fieldNames()
          .forEachRemaining(
              key -> {
                String plain = key.toLowerCase(Locale.ROOT).replaceAll("[-_]", "");
                keys.put(plain, holder.get(key));
                spellings.put(plain, key);
              });
    }
    keys.values().removeIf(JsonNode::isNull);
  }

  /** The first of these that it has. They are in lower case, without gaps. */
  JsonNode get(String... names) {
    return Stream.of(names)
        .filter(keys::containsKey)
        .map(keys::get)
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  /** Takes out a key that the caller has followed. */
  void settle(String name) {
    keys.remove(name);
  }

  boolean isTrue(boolean otherwise, String... names) {
    String value = get(names).asText(String.valueOf(otherwise)).toLowerCase(Locale.ROOT);
    if (!value.matches("true|yes|y|1|false|no|n|0")) {
      throw TablewrightException.invalid(
          source,
          "column " + column + " has " + names[0] + " '" + value + "'",
          "Write true or false");
    }
    return value.matches("true|yes|y|1");
  }

  /** The column, with the format and the limits that these keys give to its type. */
  StructField field(DataType type, boolean nullable, MetadataBuilder details) {
    keys.keySet().stream()
        .filter(UNSUPPORTED::contains)
        .findAny()
        .ifPresent(
            key -> {
              throw unsupported(key);
            });
    JsonNode format =
        get("format", "dateformat").isTextual()
            ? get("format", "dateformat")
            : get("metadata").path(Typing.FORMAT);
    if (format.isTextual()) {
      details.putString(Typing.FORMAT, format.textValue());
    }
    putBounds(type, details);
    putPatterns(type, details);
    // Catalogs give every type a length, and -1 or 0 where there is no limit.
    int length = get("maxlength", "charactermaximumlength", "length", "size").asInt();
    if (length > 0 && type.equals(DataTypes.BinaryType)) {
      details.putLong(Typing.MAX_BYTES, length);
    }
    boolean isLimited = length > 0 && type.equals(DataTypes.StringType);
    return new StructField(
        column, isLimited ? new VarcharType(length) : type, nullable, details.build());
  }

  private void putBounds(DataType type, MetadataBuilder details) {
    List<String> bounds = new ArrayList<>();
    OPERATORS.forEach(
        (key, operator) -> {
          // In older drafts of JSON Schema, the exclusive keys are flags on the others.
          if (keys.containsKey(key) && !get(key).isBoolean()) {
            if (!(type instanceof NumericType)
                || !get(key).asText().matches("-?[\\d.]+([eE][-+]?\\d{1,3})?")) {
              throw unsupported(key);
            }
            bounds.add(
                (get("exclusive" + key).booleanValue() ? operator.substring(0, 1) : operator)
                    + " "
                    + get(key).asText());
          }
        });
    if (!bounds.isEmpty()) {
      details.putStringArray(Typing.BOUNDS, bounds.toArray(String[]::new));
    }
  }

  private void putPatterns(DataType type, MetadataBuilder details) {
    List<String> rules = new ArrayList<>();
    JsonNode allowed = get("enum", "symbols", "allowedvalues", "const");
    if (!allowed.isMissingNode()) {
      List<String> values = new ArrayList<>();
      for (JsonNode value : allowed.isArray() ? allowed : List.of(allowed)) {
        values.addAll(value.isNull() ? List.of() : List.of(value.asText()));
      }
      rules.addAll(List.of(oneOf(values)));
    }
    String pattern = get("pattern", "regex").asText();
    if (!pattern.isEmpty()) {
      try {
        rules.add(Pattern.compile("(?s:.*?)(?:" + pattern + ")(?s:.*)").pattern());
      } catch (PatternSyntaxException malformed) {
        throw unsupported("pattern").causedBy(malformed);
      }
      rules.add("does not match " + pattern);
    }
    int least = get("minlength").asInt();
    if (least > 0) {
      rules.addAll(List.of("(?s).{" + least + ",}", "shorter than " + least + " characters"));
    }
    if (!rules.isEmpty() && !Schemas.plain(type).equals(DataTypes.StringType)) {
      throw unsupported(pattern.isEmpty() ? least > 0 ? "minLength" : "enum" : "pattern");
    }
    if (!rules.isEmpty()) {
      details.putStringArray(Typing.PATTERN, rules.toArray(String[]::new));
    }
  }

  /** The {@link Typing#PATTERN} that allows only these texts. */
  static String[] oneOf(List<String> values) {
    return new String[] {
      values.stream().map(Pattern::quote).collect(joining("|")),
      "not one of " + Excerpts.of(String.join(", ", values))
    };
  }

  TablewrightException unsupported(String key) {
    return TablewrightException.invalid(
        source,
        "column "
            + column
            + " has the key "
            + spellings.getOrDefault(key, key)
            + ", which bears on its values and cannot be followed here",
        "Remove it from the schema, and test it with refresh --check");
  }
}
