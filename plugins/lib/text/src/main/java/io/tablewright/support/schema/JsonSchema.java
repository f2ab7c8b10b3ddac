package io.tablewright.support.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/** The columns that a JSON Schema gives to an object, or to the objects of an array. */
final class JsonSchema {
  /** Beyond it, a definition refers to itself. */
  private static final int MAX_DEPTH = 50;

  private static final int MAX_FIELDS = 100_000;

  /** The keys whose values all hold where several definitions give them. */
  private static final Pattern LIMITS =
      Pattern.compile(
          "properties|required|type|items|enum|const|pattern|multipleOf|(min|max|exclusive).*");

  private final String source;
  private final JsonNode root;
  private int fieldCount;

  JsonSchema(String source, JsonNode root) {
    this.source = source;
    this.root = root;
  }

  static boolean is(JsonNode schema) {
    return schema.has("$schema")
        || schema.has("$ref")
        || schema.path("allOf").isArray()
        || (schema.path("properties").isObject() && !schema.at("/properties/type").isTextual())
        || schema.at("/items/properties").isObject();
  }

  List<StructField> fields(JsonNode schema) {
    JsonNode top = resolved("", schema, 0);
    JsonNode row = top.has("items") ? resolved("", top.get("items"), 0) : top;
    new FieldKeys(source, "list", row).field(DataTypes.NullType, true, new MetadataBuilder());
    return properties(row, 0);
  }

  private List<StructField> properties(JsonNode object, int depth) {
    Set<String> required = new LinkedHashSet<>();
    object.path("required").forEach(name -> required.add(name.asText()));
    List<StructField> fields = new ArrayList<>();
    JsonNode properties = object.path("properties");
    properties
        .fieldNames()
        .forEachRemaining(
            name ->
                fields.add(field(name, properties.get(name), required.contains(name), depth + 1)));
    required.stream()
        .filter(name -> !properties.has(name))
        .forEach(
            name -> fields.add(DataTypes.createStructField(name, DataTypes.StringType, false)));
    return fields;
  }

  /** With the keys of what it refers to, and of its one alternative to null. */
  private JsonNode resolved(String name, JsonNode node, int depth) {
    if (depth > MAX_DEPTH || fieldCount++ > MAX_FIELDS) {
      throw TablewrightException.invalid(
          source,
          "column " + name + " is nested without end",
          "Give it the type string, which keeps its JSON");
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode own = node.deepCopy();
    List<JsonNode> parts = new ArrayList<>();
    if (own.has("$ref")) {
      String reference = own.remove("$ref").asText();
      parts.add(
          reference.matches("#(/.*)?")
              ? root.at(reference.substring(1))
              : MissingNode.getInstance());
      if (!parts.get(0).isObject()) {
        throw TablewrightException.invalid(
            source,
            "it refers to " + reference + ", which is not in it",
            "Copy that definition into it");
      }
    }
    own.path("allOf").forEach(parts::add);
    own.remove("allOf");
    for (String key : List.of("anyOf", "oneOf")) {
      List<JsonNode> choices = new ArrayList<>();
      own.path(key).forEach(choices::add);
      boolean hasNull = choices.removeIf(choice -> choice.path("type").asText().equals("null"));
      // A choice of bare types sets no limit, and is text.
      if (choices.size() == 1
          || (own.has(key)
              && choices.stream().allMatch(choice -> choice.size() == 1 && choice.has("type")))) {
        parts.addAll(choices.size() == 1 ? choices : List.of());
        own.remove(key);
        own.put("nullable", hasNull || own.path("nullable").asBoolean());
      }
    }
    ObjectNode all = own.objectNode();
    parts.forEach(part -> merge(name, all, resolved(name, part, depth + 1)));
    merge(name, all, own);
    return all;
  }

  private void merge(String name, ObjectNode all, JsonNode part) {
    part.fieldNames()
        .forEachRemaining(
            key -> {
              JsonNode known = all.get(key);
              if (known == null || known.equals(part.get(key)) || !LIMITS.matcher(key).matches()) {
                all.set(key, part.get(key));
              } else if (key.equals("required") && known.isArray()) {
                part.get(key).forEach(((ArrayNode) known)::add);
              } else if (key.equals("properties") && known.isObject()) {
                part.get(key)
                    .fieldNames()
                    .forEachRemaining(
                        field ->
                            ((ObjectNode) known)
                                .set(
                                    field,
                                    known.has(field)
                                        ? all.objectNode()
                                            .set(
                                                "allOf",
                                                all.arrayNode()
                                                    .add(known.get(field))
                                                    .add(part.get(key).get(field)))
                                        : part.get(key).get(field)));
              } else {
                throw TablewrightException.invalid(
                    source,
                    "column " + name + " has two values for " + key,
                    "Keep the stricter one");
              }
            });
  }

  private StructField field(String name, JsonNode given, boolean isRequired, int depth) {
    JsonNode node = resolved(name, given, depth);
    FieldKeys keys = new FieldKeys(source, name, node);
    Set<String> types = new HashSet<>();
    (node.path("type").isArray() ? node.get("type") : List.of(node.path("type")))
        .forEach(type -> types.add(type.asText()));
    boolean nullable = types.remove("null") || keys.isTrue(false, "nullable") || !isRequired;
    MetadataBuilder details = new MetadataBuilder();
    if (types.contains("number")) {
      types.remove("integer");
    }
    String kind = types.size() == 1 ? types.iterator().next() : "";
    return keys.field(
        type(
            kind.isEmpty() && node.has("properties") ? "object" : kind,
            name,
            node,
            keys,
            depth,
            details),
        nullable,
        details);
  }

  /** A value that may be of several types is text, which keeps any of them. */
  private DataType type(
      String kind, String name, JsonNode node, FieldKeys keys, int depth, MetadataBuilder details) {
    String format = keys.get("contentencoding", "format").asText();
    switch (kind) {
      case "boolean":
        return DataTypes.BooleanType;
      case "integer":
        return format.equals("int32") ? DataTypes.IntegerType : DataTypes.LongType;
      case "number":
        BigDecimal step = keys.get("multipleof").decimalValue().stripTrailingZeros();
        if (step.unscaledValue().equals(BigInteger.ONE)
            && step.scale() >= 0
            && step.scale() < DecimalType.MAX_PRECISION()) {
          keys.settle("multipleof");
          return DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), step.scale());
        }
        return format.equals("float") ? DataTypes.FloatType : DataTypes.DoubleType;
      case "array":
        return arrayOf(field(name, node.path("items"), false, depth + 1), keys);
      case "object":
        if (node.path("properties").size() > 0) {
          return DataTypes.createStructType(properties(node, depth));
        }
        JsonNode values = node.path("additionalProperties");
        return values.size() == 0
            ? DataTypes.StringType
            : DataTypes.createMapType(
                DataTypes.StringType,
                arrayOf(field(name, values, false, depth + 1), keys).elementType());
      case "string":
      case "":
        if (format.matches("byte|base64")) {
          keys.settle("format");
          details.putString(Typing.FORMAT, "base64");
          return DataTypes.BinaryType;
        }
        return format.equals("date")
            ? DataTypes.DateType
            : format.equals("date-time") ? DataTypes.TimestampType : DataTypes.StringType;
      default:
        throw TablewrightException.invalid(
            source,
            "column " + name + " has the type '" + kind + "'",
            "Use one of JSON Schema's types");
    }
  }

  /** An array's type has no place for the limits of its items. */
  static ArrayType arrayOf(StructField item, FieldKeys keys) {
    for (String limit : List.of(Typing.PATTERN, Typing.BOUNDS, Typing.MAX_BYTES)) {
      if (item.metadata().contains(limit)) {
        throw keys.unsupported("items or additionalProperties, with limits of its own");
      }
    }
    return DataTypes.createArrayType(item.dataType());
  }
}
