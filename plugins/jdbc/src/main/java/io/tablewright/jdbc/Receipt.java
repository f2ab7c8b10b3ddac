package io.tablewright.jdbc;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.List;

/** What a load put in a landing table. */
@AutoValue
public abstract class Receipt implements Serializable {
  private static final long serialVersionUID = 1;

  /** The attempts at its pieces that were taken for done. */
  public abstract List<Long> attempts();

  public abstract long rows();

  public static Receipt of(List<Long> attempts, long rows) {
    return new AutoValue_Receipt(List.copyOf(attempts), rows);
  }
}
