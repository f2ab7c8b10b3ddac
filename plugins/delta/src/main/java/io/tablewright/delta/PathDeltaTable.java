package io.tablewright.delta;

import io.tablewright.api.Context;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.OverwritableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** A Delta table that no catalog describes, so that its columns are free to change. */
final class PathDeltaTable extends DeltaTable implements OverwritableTable {
  PathDeltaTable(TableName name, Path location, Options options, Context context) {
    super(name, location, options, context);
  }

  @Override
  public Staged stageOverwrite(Data data) throws IOException {
    return steps().overwrite(data);
  }
}
