package io.tablewright.support.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        || (schema.path("properties").isObject() && !schema.at("/properties/type").isTextual())
        || schema.at("/items/properties").isObject();
  }

  List<StructField> fields() {
    JsonNode top = resolved("", root, 0);
    JsonNode row = top.has("items") ? resolved("", top.get("items"), 0) : top;
    new FieldKeys(source, "list", row).field(DataTypes.NullType, true, new MetadataBuilder());
    return properties(row, 0);
  }

  private List<StructField> properties(JsonNode object, int depth) {
    Set<String> required = new HashSet<>();
    object.path("required").forEach(name -> required.add(name.asText()));
    List<StructField> fields = new ArrayList<>();
    JsonNode properties = object.path("properties");
    properties
        .fieldNames()
        .forEachRemaining(
            name ->
                fields.add(field(name, properties.get(name), required.contains(name), depth + 1)));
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
    JsonNode inner = null;
    if (own.has("$ref")) {
      String reference = own.remove("$ref").asText();
      inner =
          reference.matches("#(/.*)?")
              ? root.at(reference.substring(1))
              : MissingNode.getInstance();
      if (!inner.isObject()) {
        throw TablewrightException.invalid(
            source,
            "it refers to " + reference + ", which is not in it",
            "Copy that definition into it");
      }
    }
    for (String key : List.of("anyOf", "oneOf", "allOf")) {
      List<JsonNode> choices = new ArrayList<>();
      own.path(key).forEach(choices::add);
      boolean hasNull = choices.removeIf(choice -> choice.path("type").asText().equals("null"));
      if (inner == null && choices.size() == 1 && choices.get(0).isObject()) {
        inner = choices.get(0);
        own.remove(key);
        own.put("nullable", hasNull || own.path("nullable").asBoolean());
      }
    }
    return inner == null ? own : ((ObjectNode) resolved(name, inner, depth + 1)).setAll(own);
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
        throw keys.unsupported("items, with limits of their own");
      }
    }
    return DataTypes.createArrayType(item.dataType());
  }
}
