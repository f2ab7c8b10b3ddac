package io.tablewright.check;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.task.Result;
import io.tablewright.support.BoundContract;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckResult.Verdict;
import io.tablewright.support.contract.Element;
import io.tablewright.support.html.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Checks one table after the other, and reports on them all. */
final class CheckRun {
  private final Options options;
  private final Context context;
  private final Map<String, List<CheckResult>> results = new LinkedHashMap<>();

  /** The worst that kept a table from being checked. */
  private Status trouble = Status.OK;

  CheckRun(Options options, Context context) {
    this.options = options;
    this.context = context;
  }

  Result run() throws IOException {
    Optional<String> report = options.find(CheckTaskFactory.REPORT);
    if (report.isPresent()) {
      Page.requireLasting(context.engine(), report.get());
    }
    Optional<BoundContract> contract = BoundContract.read(options, context);
    Subjects subjects = new Subjects(options, context, contract);
    List<Table> tables = subjects.tables();
    TableChecker checker = new TableChecker(options, context, contract);
    for (Table table : tables) {
      Optional<Element> object = subjects.objectOf(table);
      List<CheckResult> found = new ArrayList<>();
      if (object.isPresent()
          || options.has(CheckOptions.KEY)
          || options.has(CheckOptions.CHECK)
          || table instanceof BrokenTable) {
        found.addAll(
            tables.size() == 1
                ? checker.check(table, object)
                : checkOneOfMany(checker, table, object));
      }
      if (contract.isPresent() && object.isEmpty()) {
        found.add(CheckResult.notRun("contract", "it has no object of this name"));
      }
      found.replaceAll(check -> object.isPresent() ? CheckOptions.weigh(check, options) : check);
      results.put(table.name().reference(), found);
    }
    results.putAll(subjects.missing());
    long notRun = CheckSummary.count(results, Verdict.NOT_RUN);
    if (notRun > 0) {
      context.say(
          "Checks that were not run: "
              + notRun
              + ". With --strict, a rule that cannot be run fails.");
    }
    Result.Builder result = new CheckSummary(results).result(trouble, tables.size());
    checker.finish(result);
    if (report.isPresent()) {
      Path page =
          new CheckReport(results, context)
              .write(report.get(), contract.map(rules -> rules.contract().source()));
      context.say("Wrote " + Storage.display(page) + ".");
    }
    return result.build();
  }

  /** One table's failure stops no other. */
  private List<CheckResult> checkOneOfMany(
      TableChecker checker, Table table, Optional<Element> object) {
    try {
      return checker.check(table, object);
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      Status status =
          TablewrightException.within(failure)
              .map(TablewrightException::status)
              .orElse(Status.FAILED);
      trouble = status.exitCode() > trouble.exitCode() ? status : trouble;
      return List.of(
          CheckResult.of(
              "the table can be checked",
              false,
              context.redact(TablewrightException.describe(failure))));
    }
  }
}
