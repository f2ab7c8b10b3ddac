package io.tablewright.refresh;

import static io.tablewright.refresh.RefreshTaskFactory.CREATE;
import static io.tablewright.refresh.RefreshTaskFactory.DROP_PARTITIONS;
import static io.tablewright.refresh.RefreshTaskFactory.DRY_RUN;
import static io.tablewright.refresh.RefreshTaskFactory.FROM;
import static io.tablewright.refresh.RefreshTaskFactory.KEEP;
import static io.tablewright.refresh.RefreshTaskFactory.MAX_REJECTS;
import static io.tablewright.refresh.RefreshTaskFactory.PARTITION;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.Replacement;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tally;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Task;
import io.tablewright.diff.Differences;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.report.DiffReport;
import io.tablewright.support.BoundContract;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.RowChecksum;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResults;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.schema.SchemaSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** Stages, checks, backs up, exchanges, verifies and notifies. */
final class RefreshTask implements Task {
  private final Comparison comparison;
  private final Options options;

  RefreshTask(Comparison comparison, Options options) {
    this.comparison = comparison;
    this.options = options;
  }

  @Override
  public Result run(Context context) throws IOException {
    CommitReport publication = new CommitReport(context);
    return publication.of(() -> refresh(publication, context));
  }

  private Result refresh(CommitReport publication, Context context) throws IOException {
    String reference = options.get(Replacer.TABLE);
    Optional<Table> existing = context.tables().find(reference, options);
    if (existing.isEmpty() && !options.get(CREATE)) {
      throw TablewrightException.invalid(
          reference, "there is no such table", "Check the path or the name, or pass --create");
    }
    Table source = context.tables().get(options.get(FROM), options);
    SourceReader from = new SourceReader(List.of(source), options, context.engine());
    RefreshReport report = new RefreshReport(existing, source, from, options, context);
    Optional<BoundContract> contract = BoundContract.read(options, context);
    Optional<StructType> declared =
        SchemaSource.read(options, context, reference)
            .or(() -> contract.flatMap(rules -> rules.schemaFor(reference, existing.isEmpty())));
    if (options.get(CREATE)) {
      publication.result().number("created", 0);
    }
    if (existing.isEmpty()) {
      NewTable table = new NewTable(from, declared, options, context);
      return load(from, declared, contract, table, publication, report, context);
    }
    Replacer target = new Replacer(existing.get(), options, context);
    try (Claim claim = claim(target)) {
      ClaimedTable table = new ClaimedTable(target, claim, options.get(KEEP));
      return load(from, declared, contract, table, publication, report, context);
    }
  }

  private Result load(
      SourceReader from,
      Optional<StructType> declared,
      Optional<BoundContract> contract,
      RefreshTarget table,
      CommitReport publication,
      RefreshReport report,
      Context context)
      throws IOException {
    Result.Builder result = publication.result();
    CheckResults results = new CheckResults(result, options.get(Replacer.TABLE));
    Data live = table.live();
    RefreshChecks checks = new RefreshChecks(options, context.engine(), live, contract);
    SourceRows source;
    try {
      source = new SourceRows(from, live.schema(), declared, options, context.engine());
    } catch (SourceRows.Misfit misfit) {
      results.add("schema", false, TablewrightException.describe(misfit));
      report.write(results);
      return results.refusal(table.unchanged());
    }
    results.add("schema", true, "the columns fit");
    RowChecksum checksum = new RowChecksum(context.engine(), source.rows());
    Optional<Replacement> staged = stage(table, checksum.rows(), results);
    try (Replacement replacement = staged.orElse(null)) {
      account(source, staged, results, result);
      if (replacement == null || !results.allPassed()) {
        report.write(results);
        return results.refusal(table.unchanged());
      }
      Data fresh = replacement.read();
      // A target that stages anything but files compares for itself, as it loads.
      if (table.hasFiles()
          && Batches.of(context.engine(), fresh).fileBytes().isPresent()
          && checksum.value() != RowChecksum.of(context.engine(), fresh)) {
        throw TablewrightException.failed(
            options.get(Replacer.TABLE),
            "the staged files do not give back the rows of " + from.name(),
            "The table is untouched; check the storage, and run again");
      }
      Differences differences = Differences.between(live, fresh, comparison, context.engine());
      requireBalance(replacement.rows(), differences.rightRows(), "read back");
      result.number("rows_before", differences.leftRows());
      result.number("rows_after", differences.rightRows());
      differences.addNumbersTo(result);
      checks.run(fresh, differences, results);
      differences.addSamplesTo(result);
      report.write(results, new DiffReport(comparison, differences), live);
      if (!results.allPassed()) {
        return results.refusal(table.unchanged());
      }
      if (options.get(DRY_RUN)) {
        context.say(table.unchanged() + ", as this is a dry run.");
      } else {
        table.publish(replacement, publication);
      }
      return result.build();
    }
  }

  private Claim claim(Replacer target) throws IOException {
    Terms terms =
        target.terms(Terms.Purpose.REFRESH).dropsPartitions(options.get(DROP_PARTITIONS)).build();
    return options.get(PARTITION).isEmpty()
        ? target.table().claim(terms)
        : target
            .table()
            .claimPartitions(terms, options.get(PARTITION))
            .orElseThrow(
                () ->
                    TablewrightException.invalid(
                        target.table().name(),
                        "this kind of table cannot be refreshed by --partition",
                        "Name a Hive table, or leave the option out"));
  }

  /** Nothing if the table cannot hold the rows. */
  private static Optional<Replacement> stage(RefreshTarget table, Data rows, CheckResults results)
      throws IOException {
    try {
      Replacement staged = table.stage(rows);
      results.add("staging", true, "the table can hold every value");
      return Optional.of(staged);
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      if (TablewrightException.within(failure)
          .filter(e -> e.status() == Status.REFUSED)
          .isEmpty()) {
        throw failure;
      }
      results.add("staging", false, TablewrightException.describe(failure));
      return Optional.empty();
    }
  }

  /** Judges the rows that were left out, and requires all others to be staged. */
  private void account(
      SourceRows source, Optional<Replacement> staged, CheckResults results, Result.Builder result)
      throws IOException {
    Tally tally = source.tally();
    options.get(MAX_REJECTS).judge(tally, results, result);
    result.number("rows_rejected", tally.rowsRejected()).linesSkipped(tally.linesSkipped());
    staged.ifPresent(
        some -> requireBalance(tally.rowsRead() - tally.rowsRejected(), some.rows(), "staged"));
  }

  private void requireBalance(long expected, long found, String how) {
    if (found != expected) {
      throw TablewrightException.failed(
          options.get(FROM),
          CheckResult.rows(found) + " were " + how + " rather than " + expected,
          "The table is untouched; run again while the source does not change");
    }
  }
}
