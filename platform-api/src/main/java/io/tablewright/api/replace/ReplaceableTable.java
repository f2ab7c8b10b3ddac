package io.tablewright.api.replace;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Table;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table whose rows can be exchanged for others, while it keeps everything else. */
public interface ReplaceableTable extends Table {
  /**
   * Takes the sole right to replace the rows. If a run died holding it, this waits out its lease,
   * and finishes or undoes its work.
   *
   * @throws TablewrightException if a living run holds it, or the table cannot be replaced safely
   */
  Claim claim(Terms terms) throws IOException;

  /**
   * The same, for a table whose partitions can be replaced on their own. The claim reads, backs up
   * and replaces those alone, and must leave every other row as it is.
   *
   * @param partitions each gives values to some or all of the partition columns
   */
  default Optional<Claim> claimPartitions(Terms terms, List<Map<String, String>> partitions)
      throws IOException {
    return Optional.empty();
  }

  /** The finished backups, newest first. It takes no claim, and changes nothing. */
  List<Backup> backups() throws IOException;
}
