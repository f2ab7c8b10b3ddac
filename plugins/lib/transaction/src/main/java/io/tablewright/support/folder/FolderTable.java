package io.tablewright.support.folder;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Context;
import io.tablewright.api.table.TableName;
import io.tablewright.support.exchange.Journal;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** A table that lies in a folder, with the workspace beside it. */
@AutoValue
public abstract class FolderTable {
  /** The detail in which a journal names the table. */
  static final String OWNER = "table";

  public abstract TableName name();

  public abstract Workspace workspace();

  public abstract Context context();

  static FolderTable of(TableName name, Path folder, Context context) throws IOException {
    return new AutoValue_FolderTable(
        name, Workspace.of(context.engine().storage(), folder), context);
  }

  /**
   * Whether the work was begun under this name. A catalog table's folder has its path as another.
   */
  public final boolean owns(Journal journal) {
    return journal.detail(OWNER).equals(name().reference());
  }
}
