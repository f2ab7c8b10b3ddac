package io.tablewright.count.alert;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.table.CountScope;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Something unusual about one table on one day. */
@AutoValue
public abstract class Alert {
  /** The gravest first. */
  public enum Kind {
    FAILED,
    VANISHED,
    EMPTIED,
    SHRANK,
    GREW,
    STALLED,
    STALE,
    TOO_FEW
  }

  public abstract LocalDate date();

  /** The table's reference. */
  public abstract String table();

  public abstract Kind kind();

  /** The count to compare with: the one before, or for a stall the last that had changed. */
  public abstract Optional<DailyCount> before();

  public abstract Optional<DailyCount> after();

  public abstract Optional<Long> expected();

  /** The Delta commit that did it, or for a stall the last one. */
  public abstract Optional<Commit> commit();

  /** The words for the fixed threshold that the table broke, if one gave the alert. */
  abstract Optional<String> breach();

  static Alert beyond(
      String table, Kind kind, Optional<DailyCount> before, DailyCount now, String breach) {
    return new AutoValue_Alert(
        now.date(),
        table,
        kind,
        before,
        Optional.of(now),
        Optional.empty(),
        Optional.empty(),
        Optional.of(breach));
  }

  static Alert of(String table, Kind kind, DailyChange step, Optional<Long> expected) {
    return new AutoValue_Alert(
        step.to().date(),
        table,
        kind,
        Optional.of(step.from()),
        Optional.of(step.to()),
        expected,
        Optional.empty(),
        Optional.empty());
  }

  static Alert stalled(String table, DailyCount lastChange, DailyCount now) {
    return new AutoValue_Alert(
        now.date(),
        table,
        Kind.STALLED,
        Optional.of(lastChange),
        Optional.of(now),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  static Alert failed(String table, DailyCount now) {
    return new AutoValue_Alert(
        now.date(),
        table,
        Kind.FAILED,
        Optional.empty(),
        Optional.of(now),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  static Alert vanished(String table, LocalDate date, DailyCount last) {
    return new AutoValue_Alert(
        date,
        table,
        Kind.VANISHED,
        Optional.of(last),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty());
  }

  /** This alert with its commit: of the suspects, the one that moved the count most its way. */
  public final Alert blaming(List<Commit> commits) {
    int direction = kind() == Kind.GREW ? 1 : -1;
    ToLongFunction<Commit> effect =
        commit ->
            Optional.ofNullable(commit.change())
                .map(change -> direction * change)
                .orElse(Long.MIN_VALUE);
    Optional<Commit> culprit =
        suspects().stream()
            .flatMap(range -> range.among(commits).stream())
            .max(Comparator.comparingLong(effect).thenComparingLong(Commit::place));
    return new AutoValue_Alert(
        date(), table(), kind(), before(), after(), expected(), culprit, breach());
  }

  /** The versions among which to look for the commit, if the table has versions. */
  public final Optional<Suspects> suspects() {
    Long last = after().map(DailyCount::version).orElse(null);
    String tableId = after().map(DailyCount::tableId).orElse(null);
    if (last == null || tableId == null || before().isEmpty()) {
      return Optional.empty();
    }
    Long previous = tableId.equals(before().get().tableId()) ? before().get().version() : null;
    return Optional.of(
        new AutoValue_Alert_Suspects(tableId, previous == null ? -1 : previous, last));
  }

  /** The whole alert in a sentence or two, without the table's name. */
  public final String describe() {
    if (breach().isPresent()) {
      return breach().get() + commit().map(cause -> " Commit: " + cause + ".").orElse("");
    }
    switch (kind()) {
      case FAILED:
        return Objects.toString(after().orElseThrow().failure(), "The count failed.");
      case VANISHED:
        return "It had " + rows(before()) + " rows on " + before().orElseThrow().date() + ".";
      case STALLED:
        return "Unchanged at "
            + rows(after())
            + " rows since "
            + before().orElseThrow().date()
            + "."
            + commit().map(last -> " Last commit: " + last + ".").orElse("");
      default:
        return "From "
            + rows(before())
            + " to "
            + rows(after())
            + " rows"
            + expected()
                .map(rows -> String.format(Locale.ROOT, "; about %,d were expected", rows))
                .orElse("")
            + "."
            + commit().map(cause -> " Commit: " + cause + ".").orElse("");
    }
  }

  private static String rows(Optional<DailyCount> point) {
    return String.format(Locale.ROOT, "%,d", point.orElseThrow().rows());
  }

  /** The versions of one table that came after one count, up to that of the next. */
  @AutoValue
  public abstract static class Suspects implements Serializable {
    private static final long serialVersionUID = 1;

    abstract String tableId();

    abstract long previous();

    abstract long last();

    /** Whether a commit is one of them, or the one before, which tells what the first changed. */
    public final boolean concern(Commit commit) {
      return commit.tableId().equals(tableId())
          && (CountScope.isId(last())
              || (commit.version() >= Math.min(previous(), last() - 1)
                  && commit.version() <= last()));
    }

    /** Those of some commits, each with its change. If none is new, it is the last. */
    final List<Commit> among(List<Commit> commits) {
      NavigableMap<Long, Commit> near = new TreeMap<>();
      commits.stream().filter(this::concern).forEach(commit -> near.put(commit.place(), commit));
      long from = placeOf(previous(), near);
      long to = placeOf(last(), near);
      if (from > to && CountScope.isId(last())) {
        // The table was rolled back, which is no commit of its own.
        return List.of();
      }
      return near.subMap(Math.min(from + 1, to), true, to, true).values().stream()
          .map(
              commit ->
                  commit.after(
                      CountScope.isId(commit.version())
                          ? Optional.ofNullable(near.lowerEntry(commit.place()))
                              .map(Map.Entry::getValue)
                              .orElse(null)
                          : near.get(commit.version() - 1)))
          .collect(toList());
    }

    private static long placeOf(long version, Map<Long, Commit> commits) {
      return commits.values().stream()
          .filter(commit -> commit.version() == version)
          .mapToLong(Commit::place)
          .findAny()
          .orElse(CountScope.isId(version) ? -1 : version);
    }
  }
}
