package io.tablewright.api.table;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which versions of a table to count. The latest always is. */
@AutoValue
public abstract class CountScope implements Serializable {
  private static final long serialVersionUID = 1;

  public static final CountScope ALL = new AutoValue_CountScope(null, 0, Set.of());
  public static final CountScope LATEST = new AutoValue_CountScope(null, Long.MAX_VALUE, Set.of());

  /** If the table's id is another, it was dropped and made again, and every version is wanted. */
  public abstract @Nullable String tableId();

  /** The first version that is wanted. */
  public abstract long from();

  /** Versions that are not wanted, as their counts are known. */
  public abstract Set<Long> known();

  /** The versions from one on, for a table whose earlier ones are already known. */
  public static CountScope since(String tableId, long from) {
    return new AutoValue_CountScope(tableId, from, Set.of());
  }

  /** All versions but some, for a table whose versions have {@linkplain #isId ids}. */
  public static CountScope besides(String tableId, Set<Long> known) {
    return new AutoValue_CountScope(tableId, 0, Set.copyOf(known));
  }

  /** Whether a version is too large to be a number in a series, and so says nothing about order. */
  public static boolean isId(long version) {
    return version != (int) version;
  }
}
