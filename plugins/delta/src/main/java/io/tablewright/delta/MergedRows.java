package io.tablewright.delta;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.table.MergeableTable.Rule;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.BatchFiller;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.column.VectorValues;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The new rows of a merge by their keys, and what they make of a table's rows in any JVM. */
final class MergedRows implements Serializable {
  private static final long serialVersionUID = 1;

  final StructType schema;
  private final Rule rule;
  private final Map<String, Row> byKey = new LinkedHashMap<>();

  /** What became of the rows of one split. */
  static final class Matches implements Serializable {
    private static final long serialVersionUID = 1;

    final Set<String> keys = new HashSet<>();
    boolean replacesAny;
  }

  MergedRows(Rows rows, Rule rule) {
    this.schema = rows.schema();
    this.rule = rule;
    int[] key = rule.keyColumns().stream().mapToInt(schema::fieldIndex).toArray();
    rows.values()
        .forEach(
            row ->
                byKey.put(
                    rule.key(RowFactory.create(IntStream.of(key).mapToObj(row::get).toArray())),
                    row));
  }

  /** Of a row that has none of the keys, only the key is decoded. */
  Matches match(BatchReader batches, StructType table) throws IOException {
    Matches matches = new Matches();
    Rivals rivals = new Rivals(batches, table);
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      for (int row = 0; row < rows; row++) {
        String key = rivals.key(row);
        if (byKey.containsKey(key)) {
          matches.keys.add(key);
          matches.replacesAny |= rivals.winner(key, row) != null;
        }
      }
    }
    return matches;
  }

  List<Row> unmatched(List<Matches> found) {
    Map<String, Row> rest = new LinkedHashMap<>(byKey);
    found.forEach(matches -> rest.keySet().removeAll(matches.keys));
    return new ArrayList<>(rest.values());
  }

  /** The table's rows, with the new values in those that are replaced. */
  BatchReader replace(BatchReader batches, StructType table) {
    Rivals rivals = new Rivals(batches, table);
    int[] sources =
        Stream.of(table.fieldNames()).mapToInt(name -> ColumnNames.indexOf(schema, name)).toArray();
    return new BatchFiller(table) {
      @Override
      protected void fill(Batch batch) throws IOException {
        int rows = batches.next();
        for (int row = 0; row < rows; row++) {
          Row winner = rivals.winner(rivals.key(row), row);
          for (int i = 0; i < sources.length; i++) {
            if (winner == null || sources[i] < 0) {
              batch.column(i).add(batches.column(i), row);
            } else {
              VectorValues.add(batch.column(i), winner.get(sources[i]), table.apply(i).dataType());
            }
          }
        }
      }

      @Override
      public void close() throws IOException {
        batches.close();
      }
    };
  }

  /** Finds the new row that meets a stored one. */
  private final class Rivals {
    private final StructType key =
        new StructType(rule.keyColumns().stream().map(schema::apply).toArray(StructField[]::new));
    private final BatchReader keys;
    private final BatchReader stored;

    Rivals(BatchReader batches, StructType table) {
      this.keys = new Projection(batches, Projection.positions(key, table));
      this.stored = new Projection(batches, Projection.positions(schema, table));
    }

    String key(int row) throws IOException {
      return rule.key(SparkValues.row(keys, key, row));
    }

    /** The new row, if it replaces the stored one. */
    @Nullable Row winner(String key, int row) throws IOException {
      Row rival = byKey.get(key);
      return rival != null && rule.replaces(rival, SparkValues.row(stored, schema, row))
          ? rival
          : null;
    }
  }
}
