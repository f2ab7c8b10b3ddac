package io.tablewright.support.batch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A row as a JSON object, for a reject or a message. Spark's own fails on a time without a zone.
 */
public final class RowJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private RowJson() {}

  public static String of(Row row) {
    return node(row).toString();
  }

  /** One value for people: as JSON if it is nested, and else plainly. */
  public static String text(Object value) {
    if (value instanceof BigDecimal) {
      return ((BigDecimal) value).toPlainString();
    }
    JsonNode node = node(value);
    return node.isTextual() ? node.textValue() : node.toString();
  }

  private static JsonNode node(@Nullable Object value) {
    if (value instanceof Row) {
      Row row = (Row) value;
      ObjectNode fields = NODES.objectNode();
      IntStream.range(0, row.size())
          .forEach(i -> fields.set(row.schema().apply(i).name(), node(row.get(i))));
      return fields;
    }
    if (value instanceof scala.collection.Map) {
      ObjectNode entries = NODES.objectNode();
      ((scala.collection.Map<?, ?>) value)
          .foreach(entry -> entries.set(String.valueOf(entry._1()), node(entry._2())));
      return entries;
    }
    if (value instanceof scala.collection.Iterable) {
      ArrayNode items = NODES.arrayNode();
      ((scala.collection.Iterable<?>) value).foreach(item -> items.add(node(item)));
      return items;
    }
    boolean isJsons =
        value == null
            || value instanceof Number
            || value instanceof Boolean
            || value instanceof byte[];
    return isJsons ? NODES.pojoNode(value) : NODES.textNode(String.valueOf(value));
  }
}
