package io.tablewright.support.schema;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.DeclaredType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;

/**
 * A map from names to types, or a list of fields as Spark, BigQuery, Glue and catalogs serve it.
 */
final class FieldList {
  private static final Pattern NOT_NULL = Pattern.compile("(?is)(.*\\S)\\s+not\\s+null\\s*");
  private static final Pattern OF_BIGQUERY =
      Pattern.compile("INT64|FLOAT64|BIGNUMERIC|RECORD|BYTES");

  private final String source;
  private final JsonNode schema;
  private final TypeNames typeNames;

  FieldList(String source, Optional<TypeNames> typeNames, JsonNode schema) {
    this.source = source;
    this.schema = schema;
    boolean isBigQuery =
        schema.findValuesAsText("mode").stream()
                .anyMatch(mode -> mode.matches("NULLABLE|REQUIRED|REPEATED"))
            || schema.findValuesAsText("type").stream().anyMatch(OF_BIGQUERY.asMatchPredicate());
    this.typeNames = typeNames.orElse(isBigQuery ? TypeNames.BIGQUERY : TypeNames.SPARK);
  }

  List<StructField> fields() {
    List<StructField> fields = new ArrayList<>();
    if (schema.has("StorageDescriptor")) {
      fields.addAll(listed(schema.at("/StorageDescriptor/Columns")));
      fields.addAll(listed(schema.path("PartitionKeys")));
      return fields;
    }
    for (JsonNode list :
        List.of(schema, schema.path("fields"), schema.path("columns"), schema.path("Columns"))) {
      if (list.isArray()) {
        return listed(list);
      }
    }
    schema.fieldNames().forEachRemaining(name -> fields.add(field(name, schema.get(name))));
    return fields;
  }

  private List<StructField> listed(JsonNode list) {
    List<StructField> fields = new ArrayList<>();
    list.forEach(
        column ->
            fields.add(
                field(
                    new FieldKeys(source, "", column).get("name", "columnname").asText(), column)));
    return fields;
  }

  private StructField field(String name, JsonNode column) {
    FieldKeys keys = new FieldKeys(source, name, column);
    JsonNode type = column.isTextual() ? column : keys.get("type", "datatype");
    if (type.isMissingNode()) {
      throw TablewrightException.invalid(
          source,
          name.isEmpty() ? "one of its columns has no name" : "'" + name + "' has no type",
          SchemaParser.FORMS);
    }
    String declared =
        keys.get("metadata")
            .path(DeclaredType.KEY)
            .asText(type.isTextual() ? type.textValue() : type.toString());
    Matcher notNull = NOT_NULL.matcher(declared);
    String mode = keys.get("mode").asText("NULLABLE").toUpperCase(Locale.ROOT);
    if (!mode.matches("NULLABLE|REQUIRED|REPEATED|")) {
      throw keys.unsupported("mode");
    }
    boolean isRequired =
        notNull.matches()
            || mode.equals("REQUIRED")
            || keys.isTrue(false, "required", "notnull")
            || !keys.isTrue(true, "nullable", "isnullable");
    MetadataBuilder details = new MetadataBuilder();
    DataType parsed;
    try {
      parsed = type(notNull.matches() ? notNull.group(1) : declared, keys, details);
    } catch (IllegalArgumentException unknown) {
      throw TablewrightException.invalid(
          source,
          "column " + name + " has the type '" + declared + "'",
          String.valueOf(unknown.getMessage()));
    }
    StructField field = keys.field(parsed, !isRequired, details);
    return mode.equals("REPEATED")
        ? DataTypes.createStructField(name, JsonSchema.arrayOf(field, keys), true)
        : field;
  }

  private DataType type(String name, FieldKeys keys, MetadataBuilder details) {
    if (name.matches("(?s)\\{.*\"(elementType|keyType|fields)\".*")) {
      return DataType.fromJson(name);
    }
    if (name.matches("(?i)record|struct") && keys.get("fields").isArray()) {
      return DataTypes.createStructType(listed(keys.get("fields")));
    }
    DataType type = typeNames.parse(name, details);
    int precision = keys.get("precision", "numericprecision").asInt();
    JsonNode scale = keys.get("scale", "numericscale");
    if (!(type instanceof DecimalType) || (precision == 0 && scale.isMissingNode())) {
      return type;
    }
    DataType sized =
        typeNames.parse(
            "decimal("
                + (precision == 0 ? DecimalType.MAX_PRECISION() : precision)
                + ","
                + scale.asInt()
                + ")",
            details);
    if (name.contains("(") && !sized.equals(type)) {
      throw new IllegalArgumentException("Its precision and scale say otherwise: make them agree");
    }
    return sized;
  }
}
