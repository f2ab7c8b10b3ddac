package io.tablewright.support.exchange;

import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.util.List;

/**
 * What a connector adds to {@link Steps} for refresh and rollback. An instance serves one claim.
 */
public interface ReplacementSteps extends Steps {
  /** See {@code Claim.live}. It is called after recovery, and before anything is staged. */
  Data live() throws IOException;

  /** Writes rows out of sight, refuses any that would not read back the same, and counts them. */
  long stage(String exchange, Data data) throws IOException;

  /** Stages a backup's rows, after checking that it is intact and fits, and counts them. */
  long stage(String exchange, Backup backup) throws IOException;

  /** The staged rows, as the table's readers would get them. */
  Data staged(String exchange) throws IOException;

  /**
   * Copies the live rows and verifies the copy. Until {@link #finish} it is a leftover.
   *
   * @param draft lacks the rows, the location and the partitions
   */
  Backup backUp(String exchange, Backup.Builder draft) throws IOException;

  /** The finished backups, newest first. */
  List<Backup> backups() throws IOException;

  void delete(Backup backup) throws IOException;
}
