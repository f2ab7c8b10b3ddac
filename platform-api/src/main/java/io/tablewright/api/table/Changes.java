package io.tablewright.api.table;

import com.google.auto.value.AutoValue;
import java.util.Optional;

/** Rows to add to a table, and rows that take the place of stored ones. Both have its columns. */
@AutoValue
public abstract class Changes {
  public abstract Data inserted();

  /** Nothing if there are none. */
  public abstract Optional<Update> update();

  public static Changes of(Data inserted, Optional<Update> update) {
    return new AutoValue_Changes(inserted, update);
  }

  /** Some stored rows, and what takes their place. */
  @AutoValue
  public abstract static class Update {
    /** The key columns of the stored rows. In a load, the new rows have the same keys. */
    public abstract Data keys();

    public abstract Data rows();

    public static Update of(Data keys, Data rows) {
      return new AutoValue_Changes_Update(keys, rows);
    }
  }
}
