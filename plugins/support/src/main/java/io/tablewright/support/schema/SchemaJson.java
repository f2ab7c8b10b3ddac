package io.tablewright.support.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import io.tablewright.support.DeclaredType;
import io.tablewright.support.text.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Reads a schema's JSON: a map from names to types, or a list of fields as in Spark's own. */
final class SchemaJson {
  private static final String FORMS =
      "Write {\"name\": \"type\"} or a list of fields, or pass --schema-pointer to where that is";
  private static final Pattern NOT_NULL = Pattern.compile("(?is)(.*\\S)\\s+not\\s+null\\s*");

  private final String source;
  private final TypeNames typeNames;
  private final ObjectMapper mapper =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  SchemaJson(String source, TypeNames typeNames) {
    this.source = source;
    this.typeNames = typeNames;
  }

  StructType read(byte[] json, String pointer) throws IOException {
    JsonNode schema = parse(json).at(pointer);
    if (schema.isMissingNode() && !pointer.isEmpty()) {
      throw TablewrightException.invalid(
          source, "it has nothing at " + pointer, "Check --schema-pointer");
    }
    // Registries wrap a schema as a string.
    schema = schema.isTextual() ? parse(schema.textValue().getBytes(UTF_8)) : schema;
    JsonNode columns = schema.path("fields").isArray() ? schema.get("fields") : schema;
    List<StructField> fields = new ArrayList<>();
    if (columns.isArray()) {
      columns.forEach(column -> fields.add(field(column.path("name").asText(), column)));
    } else {
      columns.fieldNames().forEachRemaining(name -> fields.add(field(name, columns.get(name))));
    }
    if (fields.isEmpty()) {
      throw TablewrightException.invalid(source, "it names no column", FORMS);
    }
    Set<String> keys = new HashSet<>();
    for (StructField field : fields) {
      if (!keys.add(ColumnNames.key(field.name()))) {
        throw TablewrightException.invalid(
            source, "it has the column " + field.name() + " twice", "Rename or remove one of them");
      }
    }
    return new StructType(fields.toArray(StructField[]::new));
  }

  private JsonNode parse(byte[] json) throws IOException {
    try {
      return mapper.readTree(json);
    } catch (JsonProcessingException malformed) {
      String line =
          malformed.getLocation() == null ? "" : " in line " + malformed.getLocation().getLineNr();
      throw TablewrightException.invalid(
          source,
          "it is not valid JSON"
              + line
              + ": "
              + malformed.getOriginalMessage().replaceFirst("(?s)\\s*\\(start marker.*", ""),
          "Check that it is a schema, in UTF-8");
    }
  }

  private StructField field(String name, JsonNode column) {
    if (ColumnNames.stripped(name).isEmpty()) {
      throw TablewrightException.invalid(source, "one of its columns has no name", FORMS);
    }
    JsonNode type = column.isTextual() ? column : column.path("type");
    if (type.isMissingNode()) {
      throw TablewrightException.invalid(source, "'" + name + "' has no type", FORMS);
    }
    JsonNode metadata = column.path("metadata");
    String typeName =
        metadata
            .path(DeclaredType.KEY)
            .asText(type.isTextual() ? type.textValue() : type.toString());
    Matcher notNull = NOT_NULL.matcher(typeName);
    boolean isRequired = notNull.matches();
    MetadataBuilder details = new MetadataBuilder();
    Stream.of(column.path(Typing.FORMAT), metadata.path(Typing.FORMAT))
        .filter(JsonNode::isTextual)
        .findFirst()
        .ifPresent(format -> details.putString(Typing.FORMAT, format.textValue()));
    DataType parsed;
    try {
      parsed = typeNames.parse(isRequired ? notNull.group(1) : typeName, details);
    } catch (IllegalArgumentException unknown) {
      throw TablewrightException.invalid(
          source,
          "column " + name + " has the type '" + typeName + "'",
          String.valueOf(unknown.getMessage()));
    }
    return new StructField(name, parsed, isNullable(name, column) && !isRequired, details.build());
  }

  private boolean isNullable(String name, JsonNode column) {
    String nullable = column.path("nullable").asText("true").toLowerCase(Locale.ROOT);
    if (!Set.of("true", "yes", "1", "false", "no", "0").contains(nullable)) {
      throw TablewrightException.invalid(
          source, "column " + name + " has nullable '" + nullable + "'", "Write true or false");
    }
    return Set.of("true", "yes", "1").contains(nullable);
  }
}
