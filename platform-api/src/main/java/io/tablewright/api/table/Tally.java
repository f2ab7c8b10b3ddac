package io.tablewright.api.table;

import static java.util.stream.Collectors.joining;

import com.google.auto.value.AutoValue;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The account of one reading: every row that was read was either accepted or rejected. */
@AutoValue
public abstract class Tally implements Serializable {
  private static final long serialVersionUID = 1;

  /** How many rejects a tally keeps. */
  public static final int FIRST = 100;

  public static final Tally EMPTY = of(0, 0, List.of(), Map.of());

  public abstract long rowsRead();

  public abstract long rowsRejected();

  /** The first rejects, in the source's order. A row has one for each value at fault. */
  public abstract List<Reject> firstRejects();

  /** How many rejects there are of each {@link Reject#cause}, in order of appearance. */
  public abstract Map<String, Long> causes();

  /** How many lines of a file were passed over as no rows, by a reason such as {@code title}. */
  public abstract Map<String, Long> linesSkipped();

  /** The currency sign that was dropped from a column's amounts, by the column. */
  public abstract Map<String, String> currencies();

  public static Tally of(
      long rowsRead, long rowsRejected, List<Reject> rejects, Map<String, Long> causes) {
    return new AutoValue_Tally(
        rowsRead,
        rowsRejected,
        List.copyOf(rejects.subList(0, Math.min(FIRST, rejects.size()))),
        Collections.unmodifiableMap(new LinkedHashMap<>(causes)),
        Map.of(),
        Map.of());
  }

  public final Tally withCurrencies(Map<String, String> signs) {
    return new AutoValue_Tally(
        rowsRead(), rowsRejected(), firstRejects(), causes(), linesSkipped(), Map.copyOf(signs));
  }

  /** The same tally with further lines that were passed over. */
  public final Tally skipping(Map<String, Long> lines) {
    Map<String, Long> all = new TreeMap<>(linesSkipped());
    lines.forEach((reason, count) -> all.merge(reason, count, Long::sum));
    return new AutoValue_Tally(
        rowsRead(),
        rowsRejected(),
        firstRejects(),
        causes(),
        Collections.unmodifiableMap(all),
        currencies());
  }

  /** The tally of this part of a source and the part after it. */
  public final Tally plus(Tally next) {
    List<Reject> rejects = new ArrayList<>(firstRejects());
    rejects.addAll(next.firstRejects());
    Map<String, Long> causes = new LinkedHashMap<>(causes());
    next.causes().forEach((cause, count) -> causes.merge(cause, count, Long::sum));
    Map<String, String> signs = new TreeMap<>(next.currencies());
    signs.putAll(currencies());
    return of(rowsRead() + next.rowsRead(), rowsRejected() + next.rowsRejected(), rejects, causes)
        .skipping(linesSkipped())
        .skipping(next.linesSkipped())
        .withCurrencies(signs);
  }

  /** A line for each cause, with its count, for a message. */
  public final String summary() {
    return causes().entrySet().stream()
        .map(cause -> "  " + cause.getValue() + " x " + cause.getKey())
        .collect(joining("\n"));
  }
}
