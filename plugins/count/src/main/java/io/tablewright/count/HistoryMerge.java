package io.tablewright.count;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Which rows of a history stand for the same count as new ones, and which of two is kept. */
final class HistoryMerge {
  private static final List<String> KEY =
      List.of("kind", "reference", "stat_date", "table_id", "version");

  private final Map<String, Row> fresh = new LinkedHashMap<>();
  private final Engine engine;

  HistoryMerge(List<Row> rows, Engine engine) {
    this.engine = engine;
    rows.forEach(row -> fresh.put(identity(pick(row, History.SCHEMA, KEY)), row));
  }

  /** Columns that only the table has are left as they are. */
  Optional<Changes> changes(Data table) throws IOException {
    StructType all = Schemas.bare(table.schema());
    Set<String> wanted = new HashSet<>(fresh.keySet());
    Map<String, Row> inserted = new LinkedHashMap<>(fresh);
    List<Row> keys = new ArrayList<>();
    List<Row> updated = new ArrayList<>();
    for (List<Row> some :
        Batches.of(engine, table)
            .map("Merging", (split, rows, storage) -> rivals(rows, all, wanted))) {
      for (Row stored : some) {
        Row key = pick(stored, all, KEY);
        Row rival = requireNonNull(fresh.get(identity(key)));
        inserted.remove(identity(key));
        if (replaces(rival, pick(stored, all, List.of(History.SCHEMA.fieldNames())))) {
          keys.add(key);
          updated.add(over(stored, all, rival));
        }
      }
    }
    if (inserted.isEmpty() && updated.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Changes.of(
            Select.byName(engine, data(History.SCHEMA, List.copyOf(inserted.values())), all),
            Optional.of(Changes.Update.of(data(key(all), keys), data(all, updated)))
                .filter(any -> !keys.isEmpty())));
  }

  private Data data(StructType schema, List<Row> rows) {
    return new RowData(Rows.of(schema, rows), engine);
  }

  /** The stored rows that stand for a new count. Of any other, only the key is decoded. */
  private static List<Row> rivals(BatchReader batches, StructType all, Set<String> wanted)
      throws IOException {
    StructType key = key(all);
    BatchReader keys = new Projection(batches, Projection.positions(key, all));
    List<Row> found = new ArrayList<>();
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      for (int row = 0; row < rows; row++) {
        if (wanted.contains(identity(SparkValues.row(keys, key, row)))) {
          found.add(SparkValues.row(batches, all, row));
        }
      }
    }
    return found;
  }

  private static StructType key(StructType all) {
    return new StructType(KEY.stream().map(all::apply).toArray(StructField[]::new));
  }

  private static String identity(Row key) {
    Object when = "daily".equals(key.get(0)) ? key.get(2) : key.get(3) + "@" + key.get(4);
    return key.get(1) + "\0" + when;
  }

  /** A failure never replaces a success, nor an older count of the day a newer one. */
  private static boolean replaces(Row fresh, Row stored) {
    int status = History.SCHEMA.fieldIndex("status");
    int countedAt = History.SCHEMA.fieldIndex("counted_at");
    if (!fresh.get(status).equals(stored.get(status))) {
      return "ok".equals(fresh.get(status)) || "failed".equals(stored.get(status));
    }
    return "daily".equals(stored.get(History.SCHEMA.fieldIndex("kind")))
        && !fresh.getInstant(countedAt).isBefore(stored.getInstant(countedAt));
  }

  private static Row pick(Row row, StructType schema, List<String> names) {
    return RowFactory.create(
        names.stream().map(name -> row.get(schema.fieldIndex(name))).toArray());
  }

  private static Row over(Row stored, StructType all, Row fresh) {
    return RowFactory.create(
        IntStream.range(0, all.size())
            .mapToObj(
                at -> {
                  int own = ColumnNames.indexOf(History.SCHEMA, all.apply(at).name());
                  return own < 0 ? stored.get(at) : fresh.get(own);
                })
            .toArray());
  }
}
