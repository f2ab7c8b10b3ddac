package io.tablewright.count;

import io.tablewright.api.table.CountScope;
import io.tablewright.count.HistoryRows.Cursor;
import io.tablewright.count.HistoryRows.Field;
import java.io.IOException;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a history holds of one table under one id, gathered row by row. */
final class TableHistory implements Serializable {
  private static final long serialVersionUID = 1;

  private final String reference;
  private final @Nullable String tableId;
  private long lastSeen = Long.MIN_VALUE;
  private long lastCounted = Long.MIN_VALUE;
  private @Nullable Long rows;
  private @Nullable Long versionCounted;
  private long versions;
  private long oldest = Long.MAX_VALUE;
  private boolean oldestIsUnavailable;
  private long newest = -1;
  private long firstFailed = Long.MAX_VALUE;

  /** The versions that are ids, and that need not be counted again. */
  private final Set<Long> knownIds = new HashSet<>();

  private TableHistory(String reference, @Nullable String tableId) {
    this.reference = reference;
    this.tableId = tableId;
  }

  /** By the tables' references. Of a table that was made again, only its latest life counts. */
  static Map<String, ResumePoint> bookmarks(HistoryRows history) throws IOException {
    Map<String, TableHistory> lives = new HashMap<>();
    history
        .read(TableHistory::gather)
        .forEach(
            piece -> piece.forEach((key, life) -> lives.merge(key, life, TableHistory::absorb)));
    Map<String, ResumePoint> bookmarks = new HashMap<>();
    lives.values().stream()
        .filter(life -> life.tableId != null || life.rows != null)
        .sorted(Comparator.comparingLong(life -> life.lastSeen))
        .forEach(life -> bookmarks.put(life.reference, life.bookmark()));
    return bookmarks;
  }

  private static Map<String, TableHistory> gather(Cursor row) throws IOException {
    Map<String, TableHistory> lives = new HashMap<>();
    while (row.next()) {
      TableHistory one = new TableHistory(row.reference(), row.text(Field.TABLE_ID));
      one.lastSeen = row.requiredNumber(Field.COUNTED_AT);
      Long version = row.is(Field.KIND, "version") ? row.version() : null;
      if (version != null) {
        if (CountScope.isId(version) && !row.is(Field.STATUS, "failed")) {
          one.knownIds.add(version);
        }
        one.versions = 1;
        one.oldest = version;
        one.newest = version;
        one.oldestIsUnavailable = row.is(Field.STATUS, "unavailable");
        one.firstFailed = row.is(Field.STATUS, "failed") ? version : Long.MAX_VALUE;
      } else if (row.is(Field.STATUS, "ok")) {
        one.lastCounted = one.lastSeen;
        one.rows = row.number(Field.ROW_COUNT);
        one.versionCounted = row.version();
      }
      lives.merge(one.tableId + " " + one.reference, one, TableHistory::absorb);
    }
    return lives;
  }

  private TableHistory absorb(TableHistory other) {
    if (other.lastCounted > lastCounted) {
      rows = other.rows;
      versionCounted = other.versionCounted;
    }
    oldestIsUnavailable = other.oldest < oldest ? other.oldestIsUnavailable : oldestIsUnavailable;
    lastSeen = Math.max(lastSeen, other.lastSeen);
    lastCounted = Math.max(lastCounted, other.lastCounted);
    knownIds.addAll(other.knownIds);
    versions += other.versions;
    oldest = Math.min(oldest, other.oldest);
    newest = Math.max(newest, other.newest);
    firstFailed = Math.min(firstFailed, other.firstFailed);
    return this;
  }

  /**
   * A run goes on from the first version that failed or is new, unless earlier ones are missing.
   */
  private ResumePoint bookmark() {
    boolean unbroken = versions == newest - oldest + 1 && (oldest == 0 || oldestIsUnavailable);
    return ResumePoint.of(
        tableId != null && !knownIds.isEmpty()
            ? CountScope.besides(tableId, knownIds)
            : tableId != null && unbroken
                ? CountScope.since(tableId, Math.min(firstFailed, newest + 1))
                : CountScope.ALL,
        Optional.ofNullable(rows),
        Optional.ofNullable(versionCounted));
  }
}
