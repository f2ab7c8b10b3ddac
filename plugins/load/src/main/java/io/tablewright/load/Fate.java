package io.tablewright.load;

/** What becomes of a new row in an upsert. */
enum Fate {
  INSERTED,
  UPDATED,
  /** The table has the same row, or a newer one. */
  UNCHANGED,
  /** Another new row of its key is newer, or the same. */
  SUPERSEDED,
  /** Its key or its {@code --latest-by} column has a NULL. */
  INCOMPLETE,
  /** Its file has another row for its key, and nothing says which is the newer. */
  CONTESTED,
  /** The table has several rows for its key. */
  AMBIGUOUS
}
