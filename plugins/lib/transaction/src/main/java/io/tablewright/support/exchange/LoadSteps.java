package io.tablewright.support.exchange;

import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Changes;
import java.io.IOException;

/** What a connector adds to {@link ReplacementSteps} for a load. */
public interface LoadSteps extends ReplacementSteps {
  /** Writes changes out of sight, and counts the rows that it wrote. */
  long stageLoad(String exchange, Changes changes) throws IOException;

  /** As {@link #backUp}. It need not copy what the load leaves in place. */
  default Backup backUpForLoad(String exchange, Backup.Builder draft) throws IOException {
    return backUp(exchange, draft);
  }
}
