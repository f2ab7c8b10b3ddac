package io.tablewright.api.replace;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** The sole right to load into a table, once. Use it in a try-with-resources block. */
public interface LoadClaim extends Closeable {
  /** The entries of all loads that are in effect, oldest first. A rollback takes a load's back. */
  List<String> record() throws IOException;

  /** The stored rows. */
  Data live() throws IOException;

  /**
   * Writes changes out of sight. The commit leaves a backup, and is refused if an update would miss
   * what someone else has written since {@link #live}.
   *
   * @param entries lines for the record, which the commit asks for and stores with the rows
   */
  Staged stage(Changes changes, Storage.Request<List<String>> entries) throws IOException;

  /** See {@link Claim#announce}. */
  void announce() throws IOException;

  /** See {@link Claim#prune}. */
  void prune(int keep) throws IOException;
}
