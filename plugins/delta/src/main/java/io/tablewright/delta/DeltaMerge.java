package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.MergeableTable.Rule;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Rows;
import io.tablewright.delta.log.Definition;
import io.tablewright.delta.log.Manifest;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.batch.TransformedData;
import io.tablewright.support.batch.Union;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * A merge. It writes again the files in which a row is replaced, and starts anew when another
 * writer commits first.
 */
final class DeltaMerge {
  /** Each lost race is another writer's success, so this many writers can all finish. */
  private static final int ATTEMPTS = 10;

  private final TableName name;
  private final Path location;
  private final Context context;
  private final Engine engine;
  private final MergedRows fresh;

  DeltaMerge(TableName name, Path location, Context context, Rows rows, Rule rule) {
    this.name = name;
    this.location = location;
    this.context = context;
    this.engine = context.engine();
    this.fresh = new MergedRows(rows, rule);
  }

  void run() throws IOException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      if (attempt(DeltaData.latest(location, engine, Options.NONE))) {
        return;
      }
    }
    throw TablewrightException.failed(
        name, "other writers got ahead " + ATTEMPTS + " times", "Run the command again");
  }

  private boolean attempt(DeltaData table) throws IOException {
    StructType schema = table.schema();
    Definition definition = table.definition();
    StructType lacking =
        Schemas.filter(fresh.schema, column -> ColumnNames.indexOf(schema, column.name()) < 0);
    if (lacking.size() > 0) {
      addColumns(table, definition.extended(lacking));
      return false;
    }
    MergedRows rows = fresh;
    Batches.SplitWork<MergedRows.Matches> match =
        (split, batches, storage) -> rows.match(batches, schema);
    List<MergedRows.Matches> found;
    DeltaData rewritten = table;
    if (DeltaWrite.obstacle(engine, location, definition).isPresent()) {
      // Delta's writer can replace only a whole table.
      found = Batches.of(engine, table).map("Merging", match);
    } else {
      Manifest all = table.manifest().orElseThrow();
      ParquetData stored = all.read(engine, Options.NONE);
      Map<Path, Split> files = stored.splitsByFile(stored.schema());
      found = Batches.map(engine, "Merging", files.values(), match);
      Iterator<MergedRows.Matches> each = found.iterator();
      Set<Path> touched = new HashSet<>();
      files.keySet().stream().filter(file -> each.next().replacesAny).forEachOrdered(touched::add);
      rewritten = table.part(all.only(touched));
    }
    List<Row> added = fresh.unmatched(found);
    boolean replacesAny = found.stream().anyMatch(matches -> matches.replacesAny);
    if (added.isEmpty() && !replacesAny) {
      return true;
    }
    if (replacesAny && definition.isAppendOnly()) {
      throw TablewrightException.invalid(
          name, "it is append-only", "Set its property delta.appendOnly to false");
    }
    Data merged =
        Union.of(
            List.of(
                new TransformedData<Long>(
                    engine, rewritten, schema, (batches, done) -> rows.replace(batches, schema)),
                Select.byName(
                    engine,
                    new RowData(Rows.of(fresh.schema, added), engine),
                    Schemas.bare(schema))));
    return commit(
        new DeltaWrite(
            context,
            location,
            Operation.MERGE,
            definition,
            rewritten,
            Optional.empty(),
            Options.NONE),
        Conformer.into(
            engine, name, schema, Select.as(engine, merged, Schemas.bare(schema)), Options.NONE),
        table.version());
  }

  /**
   * A commit of its own, which rewrites no file. If another writer was first, the next try sees
   * that.
   */
  private void addColumns(DeltaData table, Definition extended) throws IOException {
    commit(
        new DeltaWrite(
            context, location, Operation.APPEND, extended, table, Optional.empty(), Options.NONE),
        new RowData(Rows.of(extended.schema(), List.of()), engine),
        table.version());
  }

  private boolean commit(DeltaWrite write, Data rows, long base) throws IOException {
    Storage storage = engine.storage();
    UUID id = UUID.randomUUID();
    Path staged = new Path(location, "_merge-" + id);
    try {
      long count = write.stage(rows, staged);
      write.check(staged, name);
      FileAccess.inherit(storage, location, staged);
      boolean isDone = write.commit(staged, count, "tablewright merge " + id, () -> {});
      if (isDone && write.needsDeltasWriter()) {
        CommitAccess.inherit(storage, location, base);
      }
      return isDone;
    } finally {
      FileTree.delete(storage, staged);
    }
  }
}
