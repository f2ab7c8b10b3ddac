package io.tablewright.files;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Tally;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** What the reading of some stretches has found. */
final class ReadReport implements Serializable {
  private static final long serialVersionUID = 1;

  final Currencies currencies = new Currencies();

  /** A sentence for each row of totals that was passed over. */
  final List<String> notes = new ArrayList<>();

  /** By source: how many rows it has, and how many its footer says. */
  private final Map<String, Long> rows = new LinkedHashMap<>();

  private final Map<String, Long> stated = new LinkedHashMap<>();
  private Tally tally = Tally.EMPTY;

  static ReadReport of(
      String source,
      long rows,
      OptionalLong stated,
      Map<String, Long> skipped,
      List<String> notes) {
    ReadReport account = new ReadReport();
    account.rows.put(source, rows);
    stated.ifPresent(count -> account.stated.put(source, count));
    account.notes.addAll(notes);
    account.tally = Tally.EMPTY.skipping(skipped);
    return account;
  }

  void add(Tally later) {
    tally = tally.plus(later);
  }

  /** It throws if they have different currencies in one column. */
  void add(ReadReport later) {
    currencies.addAll(later.currencies);
    notes.addAll(later.notes);
    later.rows.forEach((source, count) -> rows.merge(source, count, Long::sum));
    stated.putAll(later.stated);
    add(later.tally);
  }

  boolean hasRejects() {
    return tally.rowsRejected() > 0;
  }

  long rows() {
    return rows.values().stream().mapToLong(Long::longValue).sum();
  }

  /** For the account of whole sources. It refuses one that has other rows than its footer says. */
  Tally tally() {
    stated.forEach(
        (source, count) -> {
          if (!count.equals(rows.get(source))) {
            throw TablewrightException.invalid(
                source,
                "its footer says " + count + " rows, but it has " + rows.get(source),
                "Export it again as CSV, or pass --skip-footer 1 if the footer is what is wrong");
          }
        });
    return tally;
  }
}
