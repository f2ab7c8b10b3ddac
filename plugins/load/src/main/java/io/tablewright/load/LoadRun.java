package io.tablewright.load;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.LoadableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.support.BoundContract;
import io.tablewright.support.RejectStore;
import io.tablewright.support.batch.FirstRows;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.schema.SchemaSource;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * One load. A missing table or column is made only once the rows have passed their checks, in a
 * commit of its own. The load then starts over, as another may have run in between.
 */
final class LoadRun {
  private static final int ATTEMPTS = 5;

  private final Options options;
  private final Context context;
  private final Engine engine;
  private final String target;
  private final Optional<BoundContract> contract;
  private final Optional<RejectStore> rejects;
  private final List<LandedFile> listed;

  // Kept from one attempt for the next, as long as they hold.
  private @Nullable Arrivals arrivals;
  private @Nullable Intake intake;

  LoadRun(Options options, Context context) throws IOException {
    this.options = options;
    this.context = context;
    this.engine = context.engine();
    this.target = options.get(LoadTaskFactory.TO);
    this.contract = BoundContract.read(options, context);
    this.rejects =
        options.has(RejectStore.OPTION)
            ? Optional.of(RejectStore.open(options.get(RejectStore.OPTION), context))
            : Optional.empty();
    this.listed = LandingFolders.list(options.get(LoadTaskFactory.SOURCES), context);
  }

  Result run() throws IOException {
    if (listed.isEmpty()) {
      context.say(
          "There is no file in " + String.join(", ", options.get(LoadTaskFactory.SOURCES)) + ".");
    }
    Terms terms = Terms.builder(Terms.Purpose.LOAD).build();
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Optional<LoadableTable> table =
          context
              .tables()
              .find(target, options)
              .map(found -> found.as(LoadableTable.class, "loaded exactly once"));
      StructType lacking;
      try (LoadClaim claim =
          table.isEmpty() ? null : table.get().claimLoad(terms, options.has(LoadTaskFactory.KEY))) {
        Optional<Result> result = attempt(table, Optional.ofNullable(claim));
        if (result.isPresent()) {
          return result.get();
        }
        lacking = lacking(Optional.ofNullable(claim));
      }
      if (table.isPresent()) {
        table.get().addColumns(lacking);
        context.say("Added the columns " + Schemas.describe(lacking) + " to " + target + ".");
      } else {
        create(lacking);
      }
    }
    throw TablewrightException.failed(target, "its columns keep changing", "Run the command again");
  }

  private void create(StructType columns) throws IOException {
    try (Staged empty =
        context
            .tables()
            .stageNew(target, "delta", new RowData(Rows.of(columns, List.of()), engine), options)) {
      Outcome outcome = empty.commit();
      // It is refused if another run was first.
      if (outcome.kind() != Outcome.Kind.REFUSED) {
        outcome.orThrow(target);
      }
    }
  }

  private StructType lacking(Optional<LoadClaim> claim) throws IOException {
    StructType all = requireNonNull(intake).columns.stored;
    return claim.isEmpty() ? all : FeedColumns.without(all, claim.get().live().schema());
  }

  /** Nothing if all is well, but the table or some of its columns have yet to be made. */
  private Optional<Result> attempt(Optional<LoadableTable> table, Optional<LoadClaim> claim)
      throws IOException {
    Arrivals files = arrivals(claim);
    LoadReport report = new LoadReport(files, options, context);
    if (files.fresh.isEmpty()) {
      return Optional.of(report.nothingNew());
    }
    Optional<Data> live = claim.isPresent() ? Optional.of(claim.get().live()) : Optional.empty();
    Intake rows = intake(List.copyOf(files.fresh.keySet()), table, live);
    LoadPlan plan = new LoadPlan(rows, live, options, engine);
    plan.check(contract).forEach(report.checks::add);
    if (claim.isEmpty() || lacking(claim).size() > 0 || !report.checks.allPassed()) {
      rows.readAll();
      return judge(rows, plan, report);
    }
    try (Staged staged = claim.get().stage(plan.changes, report::entries)) {
      Optional<Result> stopped = judge(rows, plan, report);
      if (stopped.isPresent()) {
        return stopped;
      }
      plan.requireBalance(report.accepted(), staged);
      files.requireUnchanged();
      storeRejects(rows);
      commit(staged);
    }
    return Optional.of(report.loaded(claim.get()));
  }

  private void commit(Staged staged) throws IOException {
    Outcome outcome = staged.commit();
    if (outcome.kind() == Outcome.Kind.UNKNOWN) {
      throw TablewrightException.failed(
          target,
          "it is not known whether the load took effect: " + outcome.reason(),
          "Run it again, which loads no file twice");
    }
    outcome.orThrow(target);
  }

  /** The result of a load that ends before its commit: a refusal, or a dry run. */
  private Optional<Result> judge(Intake rows, LoadPlan plan, LoadReport report) throws IOException {
    report.account(rows.tallies(), plan);
    if (report.checks.allPassed() && !options.get(LoadTaskFactory.DRY_RUN)) {
      return Optional.empty();
    }
    storeRejects(rows);
    return Optional.of(report.checks.allPassed() ? report.dryRun(plan.changes) : report.refusal());
  }

  /** An earlier night's are not found again, so only those of a real load take their place. */
  private void storeRejects(Intake rows) throws IOException {
    if (rejects.isPresent()
        && !options.get(LoadTaskFactory.DRY_RUN)
        && rows.tallies().stream().anyMatch(tally -> tally.rowsRejected() > 0)) {
      rejects.get().write(rows.rejects());
    }
  }

  private Arrivals arrivals(Optional<LoadClaim> claim) throws IOException {
    List<String> record = claim.isPresent() ? claim.get().record() : List.of();
    if (arrivals == null || !arrivals.record.lines.equals(record)) {
      arrivals = new Arrivals(listed, new FileRecord(record), options, context);
    }
    if (arrivals.rowsHad > 0
        && !options.get(LoadTaskFactory.ALLOW_EMPTY)
        && FirstRows.isEmpty(engine, claim.orElseThrow().live())) {
      throw TablewrightException.refused(
          target,
          "it has had " + arrivals.skipped + " of these files, but has been emptied since",
          "Pass --reload to load them again, or --allow-empty to load only new ones");
    }
    return arrivals;
  }

  private Intake intake(List<LandedFile> files, Optional<LoadableTable> table, Optional<Data> live)
      throws IOException {
    Optional<StructType> columns =
        live.isPresent()
            ? Optional.of(Schemas.map(live.get().schema(), DeclaredType::writable))
            : Optional.empty();
    if (intake == null
        || !intake.files.equals(files)
        || !columns.map(LoadRun::types).equals(Optional.of(types(intake.columns.stored)))) {
      Optional<StructType> declared =
          SchemaSource.read(options, context, target)
              .or(() -> contract.flatMap(rules -> rules.schemaFor(target, table.isEmpty())));
      intake =
          new Intake(
              files,
              columns,
              table.isPresent() ? table.get().optionalColumns() : Set.of(),
              declared,
              options,
              context);
    }
    return intake;
  }

  private static Set<StructField> types(StructType columns) {
    return Set.of(Schemas.bare(columns).fields());
  }
}
