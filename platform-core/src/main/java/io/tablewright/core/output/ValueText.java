package io.tablewright.core.output;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** Spark's values as text and as JSON, the same on every machine. */
final class ValueText {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .build();

  private final ZoneId zone;

  ValueText(ZoneId zone) {
    this.zone = zone;
  }

  String text(Object value) {
    if (value instanceof String || value instanceof Long) {
      return value.toString();
    }
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).toPlainString();
    }
    if (value instanceof Instant) {
      return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(((Instant) value).atZone(zone));
    }
    if (value instanceof LocalDateTime) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value);
    }
    if (value instanceof java.sql.Timestamp) {
      return text(((java.sql.Timestamp) value).toInstant());
    }
    if (value instanceof byte[]) {
      return Base64.getEncoder().encodeToString((byte[]) value);
    }
    return value instanceof Row
            || value instanceof Map
            || value instanceof scala.collection.Iterable
        ? json(value)
        : value.toString();
  }

  void writeJson(Result result, Writer out) throws IOException {
    try (JsonGenerator json = JSON.createGenerator(out)) {
      json.writeStartObject();
      json.writeStringField("status", result.status().label());
      if (result.message().isPresent()) {
        json.writeStringField("message", result.message().get());
      }
      if (result.text().isPresent()) {
        json.writeStringField("text", result.text().get());
      }
      json.writeObjectFieldStart("summary");
      for (Map.Entry<String, Number> number : result.summary().entrySet()) {
        json.writeFieldName(number.getKey());
        write(number.getValue(), json);
      }
      json.writeEndObject();
      writeRows("rows", result.rows(), json);
      for (Map.Entry<String, Rows> extra : result.extras().entrySet()) {
        writeRows(extra.getKey(), extra.getValue(), json);
      }
      json.writeEndObject();
    }
    out.write('\n');
  }

  private void writeRows(String name, Rows rows, JsonGenerator json) throws IOException {
    String[] keys = distinct(rows.schema().fieldNames());
    json.writeArrayFieldStart(name);
    for (Row row : rows.values()) {
      writeObject(keys, row, json);
    }
    json.writeEndArray();
  }

  /** A query may return two columns of one name, and JSON readers would keep only one. */
  private static String[] distinct(String[] names) {
    Set<String> taken = new HashSet<>(List.of(names));
    Set<String> seen = new HashSet<>();
    String[] keys = names.clone();
    for (int i = 0; i < keys.length; i++) {
      if (!seen.add(names[i])) {
        for (int copy = 2; !taken.add(keys[i]); copy++) {
          keys[i] = names[i] + "_" + copy;
        }
      }
    }
    return keys;
  }

  private void writeObject(String[] keys, Row row, JsonGenerator json) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < keys.length; i++) {
      json.writeFieldName(keys[i]);
      write(row.get(i), json);
    }
    json.writeEndObject();
  }

  private void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value == null
        || value instanceof String
        || value instanceof Number
        || value instanceof Boolean) {
      json.writeObject(value);
    } else if (value instanceof Row) {
      writeObject(distinct(((Row) value).schema().fieldNames()), (Row) value, json);
    } else if (value instanceof scala.collection.Map) {
      json.writeStartObject();
      scala.collection.Iterator<?> entries = ((scala.collection.Map<?, ?>) value).iterator();
      while (entries.hasNext()) {
        scala.Tuple2<?, ?> entry = (scala.Tuple2<?, ?>) entries.next();
        json.writeFieldName(text(entry._1()));
        write(entry._2(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(text(entry.getKey()));
        write(entry.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof scala.collection.Iterable) {
      json.writeStartArray();
      scala.collection.Iterator<?> items = ((scala.collection.Iterable<?>) value).iterator();
      while (items.hasNext()) {
        write(items.next(), json);
      }
      json.writeEndArray();
    } else {
      json.writeString(text(value));
    }
  }

  private String json(Object nested) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(nested, json);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }
}
