package io.tablewright.delta.log;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What one listing of a table's log shows: its commits and its complete checkpoints. */
public final class LogListing {
  public static final String FOLDER = "_delta_log";

  private static final int VERSION_DIGITS = 20;
  private static final Pattern CHECKPOINT =
      Pattern.compile(
          "\\.checkpoint(?:\\.\\d{10}\\.(\\d{10})\\.parquet|(?:\\.[^.]+)?\\.(?:parquet|json))");

  private final Path table;
  private final NavigableMap<Long, FileStatus> commits = new TreeMap<>();
  private final NavigableMap<Long, List<List<FileStatus>>> checkpoints = new TreeMap<>();

  private LogListing(Path table, FileStatus[] entries) {
    this.table = table;
    Map<String, List<FileStatus>> partial = new HashMap<>();
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      long version = versionOf(name);
      if (version < 0) {
        continue;
      }
      String kind = name.substring(VERSION_DIGITS);
      if (kind.equals(".json")) {
        commits.put(version, entry);
      } else if (kind.startsWith(".checkpoint") && entry.getLen() > 0) {
        addCheckpointPart(version, CHECKPOINT.matcher(kind), entry, partial);
      }
    }
  }

  /** Lists the log of the table in the folder {@code table}. */
  public static LogListing of(Storage storage, Path table) throws IOException {
    Path folder = new Path(table, FOLDER);
    LogListing log = new LogListing(table, storage.fileSystem(folder).listStatus(folder));
    if (log.commits.isEmpty() && log.checkpoints.isEmpty()) {
      throw TablewrightException.invalid(
          Storage.display(table),
          "its Delta log holds no commit",
          "Restore the log, or remove the folder");
    }
    return log;
  }

  public static Path commitFile(Path table, long version) {
    return new Path(new Path(table, FOLDER), String.format(Locale.ROOT, "%020d.json", version));
  }

  public long latest() {
    return Math.max(
        commits.isEmpty() ? -1 : commits.lastKey(),
        checkpoints.isEmpty() ? -1 : checkpoints.lastKey());
  }

  /** Refuses a version that is not there, or that no unbroken run of log files leads to. */
  public void requireRebuildable(long version) {
    requireExists(version);
    Long checkpoint = checkpoints.floorKey(version);
    long first = checkpoint == null ? 0 : checkpoint + 1;
    if (first <= version && commits.subMap(first, version + 1).size() <= version - first) {
      throw TablewrightException.invalid(
          Storage.display(table),
          "the log no longer holds what version " + version + " is built from",
          "Choose a later version; count lists them");
    }
  }

  void requireExists(long version) {
    if (version > latest()) {
      throw TablewrightException.invalid(
          Storage.display(table), "it has no version " + version, "Its latest is " + latest());
    }
  }

  Path table() {
    return table;
  }

  /** The oldest version of which any file is left. */
  long oldest() {
    return Math.min(
        commits.isEmpty() ? Long.MAX_VALUE : commits.firstKey(),
        checkpoints.isEmpty() ? Long.MAX_VALUE : checkpoints.firstKey());
  }

  NavigableMap<Long, FileStatus> commits() {
    return commits;
  }

  /** For each version, its alternative checkpoints, and for each of those its parts. */
  NavigableMap<Long, List<List<FileStatus>>> checkpoints() {
    return checkpoints;
  }

  /** Commit times by their files', made to increase as Delta's own history makes them. */
  Map<Long, Instant> fileTimes() {
    Map<Long, Instant> times = new HashMap<>();
    long previous = Long.MIN_VALUE;
    for (Map.Entry<Long, FileStatus> commit : commits.entrySet()) {
      previous = Math.max(previous + 1, commit.getValue().getModificationTime());
      times.put(commit.getKey(), Instant.ofEpochMilli(previous));
    }
    return times;
  }

  private void addCheckpointPart(
      long version, Matcher kind, FileStatus part, Map<String, List<FileStatus>> partial) {
    if (!kind.matches()) {
      return;
    }
    String total = kind.group(1);
    List<FileStatus> parts =
        total == null
            ? new ArrayList<>()
            : partial.computeIfAbsent(version + "/" + total, key -> new ArrayList<>());
    parts.add(part);
    if (total == null || parts.size() == Long.parseLong(total)) {
      checkpoints.computeIfAbsent(version, key -> new ArrayList<>()).add(parts);
    }
  }

  /** The version that a log file's name starts with, or -1. */
  public static long versionOf(String name) {
    if (name.length() <= VERSION_DIGITS || !name.startsWith("00")) {
      return -1;
    }
    long version = 0;
    for (int i = 0; i < VERSION_DIGITS; i++) {
      int digit = name.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      version = version * 10 + digit;
    }
    return version;
  }
}
