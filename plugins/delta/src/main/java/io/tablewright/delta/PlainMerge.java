package io.tablewright.delta;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.support.batch.Batches;
import java.util.Iterator;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Scan;


import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.MergeableTable.Rule;
import io.tablewright.api.task.Rows;
import io.tablewright.delta.log.Manifest;
import io.tablewright.delta.log.NewCommit;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.Fit;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Values;
import io.tablewright.support.scan.ParquetScan;
import io.tablewright.support.workspace.Access;
import io.tablewright.support.workspace.FileTree;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** One attempt at a merge without Spark. It writes again the files in which a row is replaced. */
final class PlainMerge {
  /** Those files' rows are held in memory. */
  private static final long MAX_REWRITTEN_ROWS = 250_000;

  private final DeltaData table;
  private final Engine engine;
  private final Manifest removed;
  private final List<Row> written;

  private PlainMerge(DeltaData table, Engine engine, Manifest removed, List<Row> written) {
    this.table = table;
    this.engine = engine;
    this.removed = removed;
    this.written = written;
  }

  /** Nothing if Delta's own MERGE is needed. */
  static Optional<PlainMerge> of(DeltaData table, Engine engine, Rows rows, Rule rule)
      throws IOException {
    StructType schema = rows.schema();
    Optional<Manifest> files =
        new PlainWrites(engine)
            .after(table)
            .filter(all -> !all.isPartitioned() && !all.isAppendOnly())
            .filter(all -> Fit.needsNoCheck(schema, table.schema()));
    if (files.isEmpty() || table.scan(schema).isEmpty()) {
      return Optional.empty();
    }
    Keys keys = new Keys(schema, rule);
    Map<String, Row> fresh = new LinkedHashMap<>();
    rows.values().forEach(row -> fresh.put(keys.of(row), row));

    Map<String, Row> unmatched = new LinkedHashMap<>(fresh);
    Set<Path> touched = new HashSet<>();
    keys.find(table, engine, new HashSet<>(fresh.keySet()))
        .forEach(
            (file, found) -> {
              found.forEach(unmatched::remove);
              touched.add(file);
            });
    Manifest removed = files.get().only(touched);
    Scan stored = table.part(removed).scan(schema).orElseThrow();
    if (stored.rows().orElseThrow() > MAX_REWRITTEN_ROWS) {
      return Optional.empty();
    }

    List<Row> written = new ArrayList<>();
    Set<Path> changed = new HashSet<>();
    for (Map.Entry<Path, List<Row>> file : read(stored, schema, engine).entrySet()) {
      List<Row> merged = new ArrayList<>();
      for (Row old : file.getValue()) {
        Row rival = fresh.get(keys.of(old));
        if (rival != null && rule.replaces(rival, old)) {
          changed.add(file.getKey());
          merged.add(rival);
        } else {
          merged.add(old);
        }
      }
      if (changed.contains(file.getKey())) {
        written.addAll(merged);
      }
    }
    written.addAll(unmatched.values());
    return Optional.of(new PlainMerge(table, engine, removed.only(changed), written));
  }

  /** Returns false if another commit came first. */
  boolean commit() throws IOException {
    if (written.isEmpty()) {
      return true;
    }
    Storage storage = engine.storage();
    Path location = table.location();
    Path staged = new Path(location, "_merge-" + UUID.randomUUID());
    SortedMap<String, FileStatus> files;
    try {
      Data rows = new RowData(Rows.of(table.schema(), written), engine);
      new PlainWrites(engine).write(rows, staged, List.of(), Options.NONE);
      Access.inherit(storage, location, staged);
      files = FileTree.visible(storage, staged);
      FileTree.move(storage, files, location);
    } finally {
      FileTree.delete(storage, staged);
    }
    return new NewCommit(storage, location, Operation.MERGE, table.schema(), files.keySet())
        .holding(written.size())
        .removing(removed)
        .writeAs(table.version() + 1);
  }

  /** What some work makes of each file of a Delta table's scan. */
  private static <R> Map<Path, R> byFile(Scan scan, Engine engine, Batches.SplitWork<R> work)
      throws IOException {
    Map<Path, Split> files = ((ParquetScan) scan).byFile();
    Iterator<R> results = Batches.map(engine, "Merging", files.values(), work).iterator();
    Map<Path, R> found = new LinkedHashMap<>();
    files.keySet().forEach(file -> found.put(file, results.next()));
    return found;
  }

  private static Map<Path, List<Row>> read(Scan scan, StructType schema, Engine engine)
      throws IOException {
    return byFile(
        scan,
        engine,
        (file, batches, storage) -> {
          List<Row> rows = new ArrayList<>();
          forEachRow(batches, schema, rows::add);
          return rows;
        });
  }

  private static void forEachRow(BatchReader batches, StructType schema, Consumer<Row> action)
      throws IOException {
    StructField[] fields = schema.fields();
    Vector[] columns = new Vector[fields.length];
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      for (int index = 0; index < fields.length; index++) {
        columns[index] = batches.column(index);
      }
      for (int row = 0; row < rows; row++) {
        @Nullable Object[] values = new Object[fields.length];
        for (int index = 0; index < fields.length; index++) {
          values[index] = Values.get(columns[index], row, fields[index].dataType());
        }
        action.accept(RowFactory.create(values));
      }
    }
  }

  /** The keys of whole rows, and of a table's. */
  private static final class Keys implements Serializable {
    private static final long serialVersionUID = 1;

    private final Rule rule;
    private final int[] positions;
    private final StructType columns;

    Keys(StructType schema, Rule rule) {
      this.rule = rule;
      this.positions = rule.keyColumns().stream().mapToInt(schema::fieldIndex).toArray();
      this.columns =
          new StructType(rule.keyColumns().stream().map(schema::apply).toArray(StructField[]::new));
    }

    String of(Row row) {
      return rule.key(RowFactory.create(IntStream.of(positions).mapToObj(row::get).toArray()));
    }

    /** The files that hold any of the wanted keys, with those. */
    Map<Path, Set<String>> find(Data table, Engine engine, Set<String> wanted) throws IOException {
      Map<Path, Set<String>> found =
          byFile(
              table.scan(columns).orElseThrow(),
              engine,
              (file, batches, storage) -> among(batches, wanted));
      found.values().removeIf(Set::isEmpty);
      return found;
    }

    private Set<String> among(BatchReader batches, Set<String> wanted) throws IOException {
      Set<String> found = new HashSet<>();
      forEachRow(
          batches,
          columns,
          row -> {
            String key = rule.key(row);
            if (wanted.contains(key)) {
              found.add(key);
            }
          });
      return found;
    }
  }
}
