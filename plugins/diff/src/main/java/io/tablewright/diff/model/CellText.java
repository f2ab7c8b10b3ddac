package io.tablewright.diff.model;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Values for people to compare: within a nested value, text is quoted and NULL is not. */
public final class CellText {
  private final ZoneId zone;

  public CellText(ZoneId zone) {
    this.zone = zone;
  }

  public @Nullable String of(@Nullable Object value) {
    return value == null || value instanceof String ? (String) value : literal(value);
  }

  private String literal(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    if (value instanceof String) {
      return "'" + ((String) value).replace("'", "''") + "'";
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
    if (value instanceof byte[]) {
      return Base64.getEncoder().encodeToString((byte[]) value);
    }
    if (value instanceof Tuple2) {
      return literal(((Tuple2<?, ?>) value)._1()) + ": " + literal(((Tuple2<?, ?>) value)._2());
    }
    if (value instanceof Row) {
      Row struct = (Row) value;
      return IntStream.range(0, struct.size())
          .mapToObj(i -> struct.schema().apply(i).name() + ": " + literal(struct.get(i)))
          .collect(joining(", ", "{", "}"));
    }
    return value instanceof scala.collection.Iterable
        ? items((scala.collection.Iterable<?>) value)
        : value.toString();
  }

  private String items(scala.collection.Iterable<?> nested) {
    StringJoiner text =
        nested instanceof scala.collection.Map
            ? new StringJoiner(", ", "{", "}")
            : new StringJoiner(", ", "[", "]");
    for (scala.collection.Iterator<?> items = nested.iterator(); items.hasNext(); ) {
      text.add(literal(items.next()));
    }
    return text.toString();
  }
}
