package io.tablewright.support.parquet.read;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.support.text.TextRules;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The settings of Spark's Parquet reader, and the reading options, that bear on values. */
final class ReadSettings implements Serializable {
  private static final long serialVersionUID = 1;

  static final String DATETIME_REBASE = "spark.sql.parquet.datetimeRebaseModeInRead";
  static final String INT96_REBASE = "spark.sql.parquet.int96RebaseModeInRead";

  final ZoneId zone;
  final boolean rounds;
  private final Map<String, String> settings = new HashMap<>();

  ReadSettings(Engine engine, Options options) {
    this.zone = engine.timeZone();
    this.rounds = options.get(TextRules.ROUND);
    engine
        .settings()
        .forEach(
            (key, value) -> {
              if (key.matches("spark\\.sql\\.(legacy\\.)?parquet\\..*")) {
                settings.put(key.replace(".legacy.", "."), value.strip().toUpperCase(Locale.ROOT));
              }
            });
  }

  boolean readsBinaryAsString() {
    return isSet("binaryAsString", "TRUE");
  }

  boolean readsNanosAsLong() {
    return isSet("nanosAsLong", "TRUE");
  }

  boolean infersTimestampNtz() {
    return !isSet("inferTimestampNTZ.enabled", "FALSE");
  }

  /** Whether an INT96 that parquet-java did not write is a time on the clock, as Impala's are. */
  boolean shiftsInt96() {
    return isSet("int96TimestampConversion", "TRUE");
  }

  /** LEGACY, CORRECTED, or anything else for no choice. */
  String calendar(String key) {
    return settings.getOrDefault(key, "");
  }

  private boolean isSet(String key, String value) {
    return value.equals(settings.get("spark.sql.parquet." + key));
  }
}
