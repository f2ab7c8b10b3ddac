package io.tablewright.load;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.task.Rows;
import io.tablewright.support.BoundContract;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.batch.Union;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.shuffle.KeySet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** What the new files would make of the table, and the checks that this must pass. */
final class LoadPlan {
  final Changes changes;

  private final Intake intake;
  private final Optional<Upsert> upsert;
  private final Data live;
  private final Options options;
  private final Engine engine;

  /** Takes the stored rows, if there is a table. */
  LoadPlan(Intake intake, Optional<Data> stored, Options options, Engine engine)
      throws IOException {
    this.intake = intake;
    this.options = options;
    this.engine = engine;
    StructType columns = Schemas.bare(intake.columns.stored);
    this.live =
        stored.isPresent()
            ? Select.byName(engine, stored.get(), columns)
            : new RowData(Rows.of(columns, List.of()), engine);
    this.upsert =
        options.get(LoadTaskFactory.KEY).isEmpty()
            ? Optional.empty()
            : Optional.of(new Upsert(intake, live, options, engine));
    this.changes =
        upsert.isPresent()
            ? upsert.get().changes()
            : Changes.of(
                Select.byName(
                    engine, CheckOptions.hasAny(options) ? intake.kept() : intake.rows(), columns),
                Optional.empty());
  }

  /** Conditions and queries are about the new rows. A contract is about the table as it will be. */
  List<CheckResult> check(Optional<BoundContract> contract) throws IOException {
    List<CheckResult> results =
        new ArrayList<>(upsert.isPresent() ? upsert.get().checks() : List.of());
    if (!options.get(CheckOptions.CHECK).isEmpty()) {
      CheckSuite suite =
          suite(
              upsert.isPresent()
                  ? upsert.get().rows(Fate.INSERTED, Fate.UPDATED, Fate.UNCHANGED)
                  : changes.inserted());
      for (String check : options.get(CheckOptions.CHECK)) {
        suite.addSql(check);
      }
      results.addAll(suite.run());
    }
    if (contract.isPresent()) {
      String table = options.get(LoadTaskFactory.TO);
      CheckSuite suite = suite(after());
      contract.get().addTo(suite, contract.get().objectFor(table), table);
      suite.run().forEach(result -> results.add(CheckOptions.weigh(result, options)));
    }
    return results;
  }

  private CheckSuite suite(Data rows) throws IOException {
    return new CheckSuite(
        engine, rows, List.of(rows.schema().fieldNames()), Map.of("staged", rows, "live", live));
  }

  private Data after() throws IOException {
    Optional<Changes.Update> update = changes.update();
    return Union.of(
        update.isEmpty()
            ? List.of(changes.inserted(), live)
            : List.of(
                changes.inserted(),
                update.get().rows(),
                KeySet.of(engine, update.get().keys()).absentFrom(engine, live)));
  }

  /** How many rows have a fate, out of so many that were accepted. */
  long count(Fate fate, long accepted) {
    return upsert.map(rows -> rows.count(fate)).orElse(fate == Fate.INSERTED ? accepted : 0);
  }

  /** Refuses a load in which an accepted row has gone missing. */
  void requireBalance(long accepted, Staged staged) {
    long found = upsert.map(rows -> rows.count(Fate.values())).orElse(staged.rows());
    if (found != accepted) {
      throw TablewrightException.failed(
          options.get(LoadTaskFactory.TO),
          accepted
              + " rows of "
              + intake.files.size()
              + " files fit, yet "
              + found
              + " were staged, so nothing was loaded",
          "Run the command again while the files do not change");
    }
  }
}
