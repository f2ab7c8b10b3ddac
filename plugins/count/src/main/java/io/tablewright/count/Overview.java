package io.tablewright.count;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.table.Count;
import io.tablewright.api.task.Rows;
import io.tablewright.count.alert.Alert;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;

/** Counts for a terminal: a line for each table, or for each version if there is one table. */
final class Overview {
  private static final String BARS = "▁▂▃▄▅▆▇█";
  private static final int SPARKLINE_WIDTH = 20;
  private static final Metadata RIGHT =
      new MetadataBuilder().putBoolean(Rows.ALIGN_RIGHT, true).build();

  private Overview() {}

  static Rows of(List<TableCounts> tables, Map<String, ResumePoint> known, ZoneId zone) {
    boolean oneHistory = tables.size() == 1 && tables.get(0).latest().version() != null;
    return oneHistory ? versions(tables.get(0), known, zone) : tables(tables, known);
  }

  static Rows of(List<Alert> alerts) {
    return Rows.of(
        columns("date", "table", "alert", "detail"),
        alerts.stream()
            .map(
                alert ->
                    RowFactory.create(
                        alert.date().toString(),
                        alert.table(),
                        CountRows.word(alert.kind()),
                        alert.describe()))
            .collect(toList()));
  }

  private static Rows tables(List<TableCounts> tables, Map<String, ResumePoint> known) {
    List<String> names = ShortNames.of(tables.stream().map(TableCounts::name).collect(toList()));
    List<Row> lines = new ArrayList<>();
    for (TableCounts table : tables) {
      lines.add(
          RowFactory.create(
              names.get(lines.size()),
              rows(table.latest()),
              table.change(known.get(table.name().reference())).map(Overview::signed).orElse(""),
              Objects.toString(table.latest().version(), ""),
              sparkline(table.counts()),
              table.note()));
    }
    return Rows.of(columns("table", ">rows", ">change", ">version", "trend", "note"), lines);
  }

  private static Rows versions(TableCounts table, Map<String, ResumePoint> known, ZoneId zone) {
    DateTimeFormatter time =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(zone);
    List<Row> lines = new ArrayList<>();
    Long before = table.rowsBefore(known.get(table.name().reference())).orElse(null);
    for (Count count : table.counts()) {
      Long rows = count.rows();
      lines.add(
          RowFactory.create(
              CountRows.version(count),
              count.committedAt() == null ? "" : time.format(count.committedAt()),
              Objects.toString(count.operation(), ""),
              rows(count),
              rows == null || before == null ? "" : signed(rows - before),
              Objects.toString(count.detail(), "")));
      before = rows;
    }
    return Rows.of(
        columns(">version", "committed", "operation", ">rows", ">change", "note"), lines);
  }

  /** At most {@code limit} items, evenly spaced from the first to the last. */
  static <T> List<T> spaced(List<T> items, int limit) {
    if (items.size() <= limit) {
      return items;
    }
    return LongStream.range(0, limit)
        .mapToObj(i -> items.get((int) (i * (items.size() - 1) / (limit - 1))))
        .collect(toList());
  }

  private static String sparkline(List<Count> counts) {
    List<Long> rows =
        spaced(
            counts.stream().map(Count::rows).filter(Objects::nonNull).collect(toList()),
            SPARKLINE_WIDTH);
    if (rows.size() < 2) {
      return "";
    }
    double low = Collections.min(rows);
    double step = Math.max(1, Collections.max(rows) - low) / (BARS.length() - 1);
    StringBuilder line = new StringBuilder();
    rows.forEach(shown -> line.append(BARS.charAt((int) Math.round((shown - low) / step))));
    return line.toString();
  }

  static String rows(Count count) {
    if (count.rows() == null) {
      return CountRows.word(count.state());
    }
    return (count.method() == Count.Method.ESTIMATE ? "~" : "")
        + String.format(Locale.ROOT, "%,d", count.rows());
  }

  static String signed(long change) {
    return change == 0 ? "0" : String.format(Locale.ROOT, "%+,d", change);
  }

  /** Text columns. Those marked with {@code >} line up on the right. */
  private static StructType columns(String... names) {
    StructType schema = new StructType();
    for (String name : names) {
      schema =
          schema.add(
              name.replace(">", ""),
              DataTypes.StringType,
              true,
              name.startsWith(">") ? RIGHT : Metadata.empty());
    }
    return schema;
  }
}
