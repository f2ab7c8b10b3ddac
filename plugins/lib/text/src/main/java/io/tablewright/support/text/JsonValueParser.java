package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** An array, a map or a struct, written as JSON. Its parts are read as columns are. */
final class JsonValueParser extends ValueParser {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  private final TextRules rules;
  private final SparkValues target;
  private final Part whole;

  /** Reads the value at the parser's token, into Spark's internal form. */
  private interface Part {
    @Nullable Object read(JsonParser json) throws IOException, RejectedPart;
  }

  JsonValueParser(StructField field, Options options, TextRules rules) {
    super(field, options);
    this.rules = rules;
    this.target = new SparkValues(Schemas.plain(field.dataType()));
    this.whole = part(field);
  }

  @Override
  public @Nullable String parse(byte[] text, int from, int to, Vector out) {
    return skipSpaces(text, from, to) == to || standsForNull(text, from, to)
        ? parseNull(out)
        : parseTrimmed(text, from, to, out);
  }

  @Override
  @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
    try (JsonParser json = JSON.createParser(text, from, to - from)) {
      json.nextToken();
      Object value = whole.read(json);
      if (json.nextToken() != null) {
        return "more than one JSON value";
      }
      target.add(value, out);
      return null;
    } catch (RejectedPart misfit) {
      return misfit.getMessage();
    } catch (IOException malformed) {
      return "not valid JSON";
    }
  }

  private Part part(StructField field) {
    DataType type = field.dataType();
    Part present =
        type instanceof ArrayType
            ? array(field.name(), (ArrayType) type)
            : type instanceof MapType
                ? map(field.name(), (MapType) type)
                : type instanceof StructType
                    ? struct(field.name(), (StructType) type)
                    : leaf(field);
    return json -> json.hasToken(JsonToken.VALUE_NULL) ? absent(field) : present.read(json);
  }

  private static @Nullable Object absent(StructField field) throws RejectedPart {
    require(field.nullable(), field.name(), REQUIRED);
    return null;
  }

  private Part array(String name, ArrayType type) {
    Part item =
        part(DataTypes.createStructField(name + "[]", type.elementType(), type.containsNull()));
    return json -> {
      require(json.hasToken(JsonToken.START_ARRAY), name, "not an array");
      List<@Nullable Object> items = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(item.read(json));
      }
      return new GenericArrayData(items.toArray());
    };
  }

  private Part map(String name, MapType type) {
    Part key = leaf(DataTypes.createStructField(name, type.keyType(), false));
    Part value =
        part(DataTypes.createStructField(name + "[]", type.valueType(), type.valueContainsNull()));
    return json -> {
      require(json.hasToken(JsonToken.START_OBJECT), name, "not an object");
      Set<@Nullable Object> keys = new LinkedHashSet<>();
      List<@Nullable Object> values = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_OBJECT) {
        require(keys.add(key.read(json)), name, "a key twice");
        json.nextToken();
        values.add(value.read(json));
      }
      return new ArrayBasedMapData(
          new GenericArrayData(keys.toArray()), new GenericArrayData(values.toArray()));
    };
  }

  private Part struct(String name, StructType type) {
    Map<String, Integer> positions = new HashMap<>();
    List<StructField> fields = new ArrayList<>();
    for (StructField field : type.fields()) {
      positions.put(ColumnNames.key(field.name()), fields.size());
      fields.add(
          new StructField(
              name + "." + field.name(), field.dataType(), field.nullable(), field.metadata()));
    }
    List<Part> parts = fields.stream().map(this::part).collect(toList());
    return json -> {
      require(json.hasToken(JsonToken.START_OBJECT), name, "not an object");
      @Nullable Object[] values = new Object[fields.size()];
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        Integer at = positions.get(ColumnNames.key(key));
        if (at == null || values[at] != null) {
          throw new RejectedPart(name + ": a key that its type has no place for");
        }
        json.nextToken();
        values[at] = parts.get(at).read(json);
      }
      for (int at = 0; at < values.length; at++) {
        values[at] = values[at] == null ? absent(fields.get(at)) : values[at];
      }
      return new GenericInternalRow(values);
    };
  }

  private Part leaf(StructField field) {
    ValueParser parser = rules.canonical().parser(field, () -> ColumnFormat.YMD);
    DataType type = TextRules.stored(field).dataType();
    SparkValues form = new SparkValues(type);
    return json -> {
      byte[] text = text(json).getBytes(UTF_8);
      // A text that is taken from a vector shares its bytes, so each value needs its own.
      Vector out = new Vector(type);
      String reason = parser.parse(text, 0, text.length, out);
      require(reason == null, field.name(), reason);
      return form.get(out, 0);
    };
  }

  private static String text(JsonParser json) throws IOException {
    if (!json.currentToken().isStructStart()) {
      return json.getText();
    }
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      for (int depth = 0; ; json.nextToken()) {
        JsonToken token = json.currentToken();
        if (token.isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return text.toString();
  }

  private static void require(boolean holds, String name, @Nullable String otherwise)
      throws RejectedPart {
    if (!holds) {
      throw new RejectedPart(name + ": " + otherwise);
    }
  }
}
