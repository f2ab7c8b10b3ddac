package io.tablewright.core.metrics;

/** The metrics of every command. All are gauges, as suits work that runs in batches. */
enum Metric {
  LAST_SUCCESS("last_success_timestamp_seconds", "When the work last succeeded."),
  LAST_COMPLETION("last_completion_timestamp_seconds", "When the work last ended, in any way."),
  DURATION("duration_seconds", "How long the work last took."),
  EXIT_STATUS("exit_status", "How it ended: 0 done, 1 refused, 2 wrong call or input, 3 failed."),
  NUMBER("result_number", "A number from the result's summary."),

  TABLES_OMITTED("tables_omitted", "How many tables are left out of the metrics of tables.");

  static final String PREFIX = "tablewright_";

  private final String suffix;
  private final String help;

  Metric(String suffix, String help) {
    this.suffix = suffix;
    this.help = help;
  }

  String fullName() {
    return PREFIX + suffix;
  }

  String help() {
    return help;
  }
}
