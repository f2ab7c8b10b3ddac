package io.tablewright.load;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Tally;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.batch.FirstRows;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResults;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** What one attempt at a load has found, as the task's result and as entries for the record. */
final class LoadReport {
  private static final StructType FILES =
      new StructType()
          .add("file", DataTypes.StringType)
          .add("rows_read", DataTypes.LongType)
          .add("rows_rejected", DataTypes.LongType);

  final CheckResults checks;

  private final Result.Builder result = Result.builder();
  private final Arrivals arrivals;
  private final Options options;
  private final Context context;
  private final String target;
  private final Map<Fate, Long> fates = new EnumMap<>(Fate.class);
  private final List<Row> files = new ArrayList<>();
  private final List<String> entries = new ArrayList<>();
  private Tally tally = Tally.EMPTY;

  LoadReport(Arrivals arrivals, Options options, Context context) {
    this.arrivals = arrivals;
    this.options = options;
    this.context = context;
    this.target = options.get(LoadTaskFactory.TO);
    this.checks = new CheckResults(result, target);
    arrivals.touched.forEach(file -> entries.add(file.line()));
  }

  /** Takes the tally of each new file, and holds the rejects to their budget. */
  void account(List<Tally> tallies, LoadPlan plan) {
    Iterator<Tally> each = tallies.iterator();
    Map<LandedFile, Tally> byFile = new LinkedHashMap<>();
    arrivals.fresh.forEach(
        (file, digest) -> {
          Tally own = each.next();
          tally = tally.plus(own);
          files.add(RowFactory.create(file.name(), own.rowsRead(), own.rowsRejected()));
          entries.add(LoadedFile.of(file, digest, own.rowsRead() - own.rowsRejected()).line());
          byFile.put(file, own);
        });
    entries.addAll(arrivals.record.signLines(byFile));
    Stream.of(Fate.values()).forEach(fate -> fates.put(fate, plan.count(fate, accepted())));
    options.get(LoadTaskFactory.MAX_REJECTS).judge(tally, checks, result);
  }

  long accepted() {
    return tally.rowsRead() - tally.rowsRejected();
  }

  List<String> entries() {
    return entries;
  }

  Result nothingNew() {
    return summary().build();
  }

  Result refusal() {
    files.clear();
    fates.clear();
    summary();
    return checks.refusal("Nothing was loaded into " + target);
  }

  Result dryRun(Changes changes) throws IOException {
    context.say(target + " is untouched, as this is a dry run.");
    result.extra(
        "inserted_rows", FirstRows.of(context.engine(), changes.inserted(), FailingRows.SAMPLES));
    if (changes.update().isPresent()) {
      result.extra(
          "updated_rows",
          FirstRows.of(context.engine(), changes.update().get().rows(), FailingRows.SAMPLES));
    }
    return summary().build();
  }

  /** Does what follows the commit. If that fails, the result still says that the rows are in. */
  Result loaded(LoadClaim claim) {
    summary().published(true);
    if (tally.rowsRejected() > 0) {
      context.say(
          CheckResult.rows(tally.rowsRejected())
              + " rejected, within --max-rejects:\n"
              + tally.summary());
    }
    try {
      claim.announce();
      claim.prune(options.get(LoadTaskFactory.KEEP));
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      result
          .status(Status.FAILED)
          .message(
              context.redact(
                  target
                      + ": the rows are in place. This failed afterwards:\n  "
                      + TablewrightException.describe(failure)));
    }
    return result.build();
  }

  private Result.Builder summary() {
    result
        .rows(Rows.of(FILES, files))
        .number("files_loaded", files.size())
        .number("files_skipped", arrivals.skipped)
        .number("files_pending", arrivals.pending)
        .number("rows_read", tally.rowsRead())
        .number("rows_rejected", tally.rowsRejected());
    for (Fate fate : List.of(Fate.INSERTED, Fate.UPDATED, Fate.UNCHANGED, Fate.SUPERSEDED)) {
      result.number(fate.name().toLowerCase(Locale.ROOT), fates.getOrDefault(fate, 0L));
    }
    if (!arrivals.fresh.isEmpty()) {
      result.extra("checks", checks.rows());
    }
    return result.linesSkipped(tally.linesSkipped());
  }
}
