package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Rows;
import io.tablewright.delta.log.Definition;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.storage.FileAccess;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** A change that takes no lease. It starts anew when another writer commits first. */
final class DeltaMerge {
  /** Each lost race is another writer's success, so this many writers can all finish. */
  private static final int ATTEMPTS = 10;

  private final TableName name;
  private final Path location;
  private final Context context;
  private final Engine engine;
  private final StructType columns;
  private final Storage.Lookup<Data, Optional<Changes>> plan;

  DeltaMerge(
      TableName name,
      Path location,
      Context context,
      StructType columns,
      Storage.Lookup<Data, Optional<Changes>> plan) {
    this.name = name;
    this.location = location;
    this.context = context;
    this.engine = context.engine();
    this.columns = columns;
    this.plan = plan;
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
        Schemas.filter(columns, column -> ColumnNames.indexOf(schema, column.name()) < 0);
    if (lacking.size() > 0) {
      addColumns(table, definition.extended(lacking));
      return false;
    }
    Optional<Changes> changes = plan.apply(table);
    if (changes.isEmpty()) {
      return true;
    }
    DeltaRewrite rewrite = new DeltaRewrite(name, table, changes.get(), engine, Options.NONE);
    return commit(
        new DeltaWrite(
            context,
            location,
            Operation.MERGE,
            definition,
            rewrite.base,
            Optional.empty(),
            Options.NONE),
        rewrite.rows,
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
