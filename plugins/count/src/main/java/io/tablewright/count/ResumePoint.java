package io.tablewright.count;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.CountScope;
import java.util.Optional;

/** What the history already knows of a table. */
@AutoValue
abstract class ResumePoint {
  /** The versions that it does not hold yet. */
  abstract CountScope remaining();

  /** The count that was stored last. */
  abstract Optional<Long> rows();

  /** The version that this count is of, if the table has versions. */
  abstract Optional<Long> version();

  static ResumePoint of(CountScope remaining, Optional<Long> rows, Optional<Long> version) {
    return new AutoValue_ResumePoint(remaining, rows, version);
  }
}
