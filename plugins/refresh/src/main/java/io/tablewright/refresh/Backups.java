package io.tablewright.refresh;

import io.tablewright.api.replace.Backup;
import io.tablewright.api.task.Rows;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** What a table's backups, newest first, say about its past. */
final class Backups {
  private static final StructType SCHEMA =
      new StructType()
          .add("id", DataTypes.LongType)
          .add("created_at", DataTypes.TimestampType)
          .add("rows", DataTypes.LongType)
          .add("made_by", DataTypes.StringType)
          .add("next", DataTypes.BooleanType)
          .add("partitions", DataTypes.StringType)
          .add("location", DataTypes.StringType);

  private Backups() {}

  /**
   * The backup that a rollback restores. A rollback's own backup holds rows that were turned down,
   * as do all since the one it restored, so those are passed over.
   */
  static Optional<Backup> next(List<Backup> backups) {
    long below = Long.MAX_VALUE;
    for (Backup backup : backups) {
      if (backup.id() < below) {
        Long restored = backup.restored();
        if (restored == null) {
          return Optional.of(backup);
        }
        below = restored;
      }
    }
    return Optional.empty();
  }

  static Rows rows(List<Backup> backups) {
    Optional<Backup> next = next(backups);
    List<Row> rows = new ArrayList<>();
    for (Backup backup : backups) {
      rows.add(
          RowFactory.create(
              backup.id(),
              backup.createdAt().truncatedTo(ChronoUnit.SECONDS),
              backup.rows() == Backup.UNKNOWN_ROWS ? null : backup.rows(),
              backup.restored() != null
                  ? "rollback to " + backup.restored()
                  : backup.madeByLoad() ? "load" : "refresh",
              next.equals(Optional.of(backup)),
              backup.partitions(),
              backup.location()));
    }
    return Rows.of(SCHEMA, rows);
  }
}
