package io.tablewright.support.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Tells which form a schema has, and reads it. */
final class SchemaParser {
  static final String FORMS =
      "Write {\"name\": \"type\"} or a list of fields, or pass --schema-pointer to where that is";

  /** Where BigQuery, Glue and schema registries put it. */
  private static final List<String> ENVELOPES = List.of("schema", "Table", "SchemaDefinition");

  private final String source;
  private final Optional<TypeNames> typeNames;
  private final String table;
  private final ObjectMapper mapper =
      new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Without {@code typeNames}, the form says whose they are. */
  SchemaParser(String source, Optional<TypeNames> typeNames, String table) {
    this.table = table;
    this.source = source;
    this.typeNames = typeNames;
  }

  StructType read(byte[] bytes, String pointer) throws IOException {
    String text = new String(bytes, encoding(bytes)).replace("\uFEFF", "");
    List<StructField> fields;
    if (Contract.isOne(text)) {
      Contract contract = Contract.parse(source, text);
      fields =
          List.of(
              new ContractTypes(contract, typeNames).schema(object(contract, pointer)).fields());
    } else if (pointer.isEmpty() && SchemaDdl.isDdl(text)) {
      fields = new SchemaDdl(source, typeNames).read(text);
    } else {
      JsonNode document = parse(bytes);
      fields = fields(at(document, pointer), document);
    }
    if (fields.isEmpty()) {
      throw TablewrightException.invalid(source, "it names no column", FORMS);
    }
    Set<String> keys = new HashSet<>();
    for (StructField field : fields) {
      if (ColumnNames.stripped(field.name()).isEmpty()) {
        throw TablewrightException.invalid(source, "one of its columns has no name", FORMS);
      }
      if (!keys.add(ColumnNames.key(field.name()))) {
        throw TablewrightException.invalid(
            source, "it has the column " + field.name() + " twice", "Rename or remove one of them");
      }
    }
    return new StructType(fields.toArray(StructField[]::new));
  }

  private Element object(Contract contract, String pointer) {
    return pointer.isEmpty()
        ? contract
            .objectFor(table)
            .orElseThrow(() -> contract.lacks(table, "--schema-pointer /schema/OBJECT"))
        : contract
            .object(pointer.replaceFirst("^/schema/", ""))
            .orElseThrow(() -> contract.lacks(pointer, "--schema-pointer /schema/OBJECT"));
  }

  /** SSMS saves its scripts in UTF-16. */
  @SuppressWarnings("deprecation") // The builder is newer than some platforms' commons-io.
  private static String encoding(byte[] bytes) throws IOException {
    return Objects.toString(
        new BOMInputStream(new ByteArrayInputStream(bytes), ByteOrderMark.UTF_16LE)
            .getBOMCharsetName(),
        "UTF-8");
  }

  private JsonNode at(JsonNode document, String pointer) {
    JsonNode schema = document.at(pointer);
    if (schema.isMissingNode() && !pointer.isEmpty()) {
      throw TablewrightException.invalid(
          source, "it has nothing at " + pointer, "Check --schema-pointer");
    }
    return schema;
  }

  private List<StructField> fields(JsonNode schema, JsonNode document) throws IOException {
    if (schema.isTextual()) {
      return List.of(read(schema.textValue().getBytes(UTF_8), "").fields());
    }
    for (String key : ENVELOPES) {
      JsonNode inner = schema.path(key);
      if (inner.path("fields").isArray()
          || inner.has("StorageDescriptor")
          || inner.asText().startsWith("{")) {
        return fields(inner, inner);
      }
    }
    if (schema.path("type").asText().equals("record") && schema.path("fields").isArray()) {
      return List.of(AvroTypes.parse(source, schema.toString()).fields());
    }
    return JsonSchema.is(schema)
        ? new JsonSchema(source, document).fields(schema)
        : new FieldList(source, typeNames, schema).fields();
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
}
