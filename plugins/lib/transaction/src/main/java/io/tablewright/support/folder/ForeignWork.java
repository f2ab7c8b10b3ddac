package io.tablewright.support.folder;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import java.util.Map;

/**
 * Work that was begun under another name of the same folder, and that only that name can finish.
 */
public final class ForeignWork implements Publisher {
  private final boolean isAbandoned;

  /** Work that is abandoned, because its table is gone, is given up. */
  public ForeignWork(boolean isAbandoned) {
    this.isAbandoned = isAbandoned;
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    throw new IllegalStateException("Another table's journal is only read");
  }

  @Override
  public boolean publish(Journal journal, Guard guard) {
    if (isAbandoned) {
      return false;
    }
    throw TablewrightException.invalid(
        journal.detail(FolderTable.OWNER),
        "it began the work in this folder",
        "Refresh or roll back that");
  }

  @Override
  public boolean isUntouched(Journal journal) {
    return false;
  }

  @Override
  public boolean takeBack(Journal journal) {
    return false;
  }
}
