package io.tablewright.support.exchange;

import com.google.auto.value.AutoValue;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Terms.Purpose;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All that any run needs to finish an exchange. It is written once, before the table is touched.
 */
@AutoValue
public abstract class Journal {
  private static final String DETAIL = "detail.";
  private static final String BACKUP = "backup";

  /** The id of the exchange, under which its rows were staged. */
  public abstract String exchange();

  /** The {@link Steps#kind} that wrote it. */
  abstract String kind();

  public abstract Purpose purpose();

  /** How many rows were staged. */
  public abstract long rows();

  public abstract Optional<Backup> backup();

  /** What {@link Steps#prepare} returned. */
  public abstract Map<String, String> details();

  /** A detail that must be there. */
  public final String detail(String name) {
    return Objects.requireNonNull(details().get(name), name);
  }

  static Journal of(
      String exchange,
      String kind,
      Purpose purpose,
      long rows,
      Optional<Backup> backup,
      Map<String, String> details) {
    return new AutoValue_Journal(exchange, kind, purpose, rows, backup, Map.copyOf(details));
  }

  final String encode() {
    Fields fields =
        new Fields()
            .put("exchange", exchange())
            .put("kind", kind())
            .put("purpose", purpose())
            .put("rows", rows())
            .put(BACKUP, backup().map(BackupRecord::encode).orElse(null));
    details().forEach((name, value) -> fields.put(DETAIL + name, value));
    return fields.encode();
  }

  static Journal decode(String text, Object table) {
    Fields fields = Fields.decode(text, "the journal of " + table);
    return of(
        fields.get("exchange"),
        fields.get("kind"),
        Purpose.valueOf(fields.get("purpose")),
        Long.parseLong(fields.get("rows")),
        fields.find(BACKUP).map(backup -> BackupRecord.decode(backup, table)),
        fields.under(DETAIL));
  }
}
