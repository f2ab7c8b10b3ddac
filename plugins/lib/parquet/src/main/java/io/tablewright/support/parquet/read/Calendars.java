package io.tablewright.support.parquet.read;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.VectorValues;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.TimeZone;
import java.util.function.LongUnaryOperator;
import org.apache.spark.sql.catalyst.util.RebaseDateTime;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * Early dates and times, which Hive and Spark 2 wrote in the Julian calendar. A file's marks say
 * which calendar it has, or else the settings do, as for Spark.
 */
final class Calendars {
  private static final String SPARK = "org.apache.spark.";

  /** From here on, both calendars agree, and so do the rules for zones. */
  private static final long FIRST_COMMON_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  private static final long FIRST_COMMON_TIME =
      VectorValues.micros(Instant.parse("1900-01-01T00:00:00Z"));

  private final FileColumns file;
  private final StoredColumn column;

  Calendars(FileColumns file, StoredColumn column) {
    this.file = file;
    this.column = column;
  }

  DataType date(List<Conversion> steps) {
    rebase(
        steps,
        ReadSettings.DATETIME_REBASE,
        FIRST_COMMON_DAY,
        days -> RebaseDateTime.rebaseJulianToGregorianDays((int) days));
    return DataTypes.DateType;
  }

  DataType timestamp(List<Conversion> steps, String setting) {
    String zone = file.notes.getOrDefault(SPARK + "timeZone", TimeZone.getDefault().getID());
    rebase(
        steps,
        setting,
        FIRST_COMMON_TIME,
        micros -> RebaseDateTime.rebaseJulianToGregorianMicros(zone, micros));
    return DataTypes.TimestampType;
  }

  DataType int96(List<Conversion> steps) {
    DataType type = timestamp(steps, ReadSettings.INT96_REBASE);
    if (file.settings.shiftsInt96() && !isByParquetJava()) {
      steps.add(
          Conversion.ofValues(
              DataTypes.TimestampNTZType,
              type,
              clock -> ((LocalDateTime) clock).atZone(file.settings.zone).toInstant()));
    }
    return type;
  }

  private void rebase(
      List<Conversion> steps, String setting, long first, LongUnaryOperator rebase) {
    String mode = mode(setting);
    if (mode.equals("LEGACY")) {
      steps.add(Conversion.ofNumbers(value -> value < first ? rebase.applyAsLong(value) : value));
    } else if (!mode.equals("CORRECTED") && isByParquetJava()) {
      steps.add(Conversion.ofNumbers(value -> value < first ? ambiguous(setting) : value));
    }
  }

  private String mode(String setting) {
    String version = file.notes.get(SPARK + "version");
    if (version == null) {
      return file.settings.calendar(setting);
    }
    boolean isJulian =
        setting.equals(ReadSettings.INT96_REBASE)
            ? version.compareTo("3.1.0") < 0 || file.notes.containsKey(SPARK + "legacyINT96")
            : version.compareTo("3.0.0") < 0 || file.notes.containsKey(SPARK + "legacyDateTime");
    return isJulian ? "LEGACY" : "CORRECTED";
  }

  private boolean isByParquetJava() {
    return file.writer.startsWith("parquet-mr");
  }

  private long ambiguous(String setting) {
    throw TablewrightException.invalid(
        file.describe(column),
        "it has a date before 1582 or a time before 1900, and the file does not say in which calendar",
        "Pass --conf " + setting + "=LEGACY if Hive or Spark 2 wrote it, and else CORRECTED");
  }
}
