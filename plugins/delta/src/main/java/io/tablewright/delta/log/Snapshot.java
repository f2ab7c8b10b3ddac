package io.tablewright.delta.log;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Count;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table's live files at one version, with a running total of their rows. */
final class Snapshot {
  private final Footers footers;
  private final Map<String, DataFile> counted = new HashMap<>();
  private final Map<String, DataFile> unread = new LinkedHashMap<>();

  /** Live files whose footers could not be read, with what that makes of a version. */
  private final Map<String, Count> gone = new LinkedHashMap<>();

  private final Map<String, Count> unreadable = new LinkedHashMap<>();
  private final Set<String> transactions = new HashSet<>();

  private long rows;
  private long bytes;
  private @Nullable Protocol protocol;

  /** The last actions that had metadata. */
  private Actions metadata = new Actions();

  Snapshot(Footers footers) {
    this.footers = footers;
  }

  /** Actions within a commit have no order, so a file both removed and added stays. */
  void apply(Actions actions) {
    actions.removes.forEach(this::drop);
    add(actions);
  }

  /** Adds a checkpoint's files. Its removes are tombstones, and are ignored. */
  void add(Actions actions) {
    for (DataFile file : actions.adds) {
      drop(file);
      if (file.records() == DataFile.UNKNOWN) {
        unread.put(file.key(), file);
      } else {
        keep(file);
      }
    }
    transactions.addAll(actions.transactions);
    if (actions.protocol != null) {
      protocol = actions.protocol;
    }
    if (actions.tableId != null) {
      metadata = actions.metadata();
    }
  }

  /** Whether the log gave a protocol and metadata, as that of every real table does. */
  boolean isComplete() {
    return protocol != null && tableId() != null;
  }

  @Nullable String tableId() {
    return metadata.tableId;
  }

  boolean usesInCommitTimestamps() {
    return Boolean.parseBoolean(metadata.properties.get("delta.enableInCommitTimestamps"));
  }

  boolean hasTransaction(String id) {
    return transactions.contains(id);
  }

  /** The table's definition. The snapshot must be {@linkplain #isComplete complete}. */
  Definition definition() {
    return Definition.of(requireNonNull(protocol), metadata);
  }

  /** The live files, once {@link #count} has given a number. */
  Collection<DataFile> files() {
    return counted.values();
  }

  /** The rows now. Only here are footers read, so files that came and went unseen cost nothing. */
  Count count() {
    unread.values().forEach(footers::request);
    // One by one, as clearing costs as much as the map was ever large.
    for (Iterator<DataFile> files = unread.values().iterator(); files.hasNext(); files.remove()) {
      readFooter(files.next());
    }
    Map<String, Count> faults = unreadable.isEmpty() ? gone : unreadable;
    return faults.isEmpty()
        ? Count.of(rows, Count.Method.LOG).toBuilder()
            .files((long) counted.size())
            .bytes(bytes)
            .build()
        : faults.values().iterator().next();
  }

  private void readFooter(DataFile file) {
    try {
      keep(file.withRecords(footers.request(file).get()));
    } catch (FileNotFoundException vacuumed) {
      gone.put(
          file.key(),
          Count.unavailable("The data file " + file.path() + " has no statistics, and is gone."));
    } catch (IOException | RuntimeException failure) {
      unreadable.put(file.key(), Count.failed(TablewrightException.describe(failure)));
    }
  }

  private void keep(DataFile file) {
    if (file.deleted() < 0 || file.deleted() > file.records()) {
      String cause =
          "The log deletes " + file.deleted() + " of the " + file.records() + " rows of ";
      unreadable.put(file.key(), Count.failed(cause + file.path() + "."));
      return;
    }
    counted.put(file.key(), file);
    rows += file.records() - file.deleted();
    bytes += file.bytes();
  }

  private void drop(DataFile file) {
    String key = file.key();
    DataFile known = counted.remove(key);
    if (known != null) {
      rows -= known.records() - known.deleted();
      bytes -= known.bytes();
    } else if (unread.remove(key) == null && gone.remove(key) == null) {
      unreadable.remove(key);
    }
  }
}
