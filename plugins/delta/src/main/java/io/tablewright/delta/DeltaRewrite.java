package io.tablewright.delta;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.TableName;
import io.tablewright.delta.log.Manifest;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.Union;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.shuffle.KeySet;
import java.io.IOException;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/**
 * What some changes make of a table's files: only those that hold a replaced row are written again.
 */
final class DeltaRewrite {
  /** The version that the commit follows, with only the files that go. */
  final DeltaData base;

  /** The rows of the new files. */
  final Data rows;

  DeltaRewrite(TableName name, DeltaData table, Changes changes, Engine engine, Options options)
      throws IOException {
    StructType schema = table.schema();
    Data inserted = Conformer.into(engine, name, schema, changes.inserted(), options);
    // Delta's writer can replace only a whole table.
    boolean takesAll =
        DeltaWrite.obstacle(engine, table.location(), table.definition()).isPresent();
    if (changes.update().isEmpty()) {
      this.base = takesAll ? table : table.part(table.manifest().orElseThrow().only(Set.of()));
      this.rows = takesAll ? Union.of(List.of(table, inserted)) : inserted;
      return;
    }
    if (table.definition().isAppendOnly()) {
      throw TablewrightException.invalid(
          name, "it is append-only", "Set its property delta.appendOnly to false");
    }
    KeySet replaced = KeySet.of(engine, changes.update().get().keys());
    Data updated = Conformer.into(engine, name, schema, changes.update().get().rows(), options);
    this.base = takesAll ? table : holding(replaced, table, engine);
    this.rows = Union.of(List.of(replaced.absentFrom(engine, base), updated, inserted));
  }

  private static DeltaData holding(KeySet keys, DeltaData table, Engine engine) throws IOException {
    StructType schema = table.schema();
    Manifest all = table.manifest().orElseThrow();
    ParquetData stored = all.read(engine, Options.NONE);
    Map<Path, Split> files = stored.splitsByFile(stored.schema());
    Iterator<Boolean> found =
        Batches.map(
                engine,
                "Finding keys",
                files.values(),
                (split, rows, storage) -> keys.occursIn(rows, schema))
            .iterator();
    Set<Path> touched = new HashSet<>();
    files.keySet().stream().filter(file -> found.next()).forEachOrdered(touched::add);
    return table.part(all.only(touched));
  }
}
