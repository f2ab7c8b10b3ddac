package io.tablewright.check;

import static java.util.Objects.requireNonNull;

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
import io.tablewright.support.TableSelection;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.contract.Element;
import io.tablewright.support.html.Page;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Finds the tables, pairs them with a contract's objects, and checks one after the other. */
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
    List<Table> tables = new TableSelection(context, options).tables();
    Map<Table, Element> objects = contract.isPresent() ? pair(contract.get(), tables) : Map.of();
    TableChecker checker = new TableChecker(options, context, contract);
    for (Table table : tables) {
      Optional<Element> object = Optional.ofNullable(objects.get(table));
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
      results.put(table.name().reference(), found);
    }
    if (contract.isPresent() && isSearch(tables)) {
      contract.get().contract().objects().stream()
          .filter(object -> !objects.containsValue(object))
          .forEach(
              object ->
                  results.put(
                      object.name(),
                      List.of(CheckResult.notRun("contract", "no table of this name was found"))));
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

  /** Whether a folder or a pattern gave the tables, and the user did not name each. */
  private boolean isSearch(List<Table> tables) {
    List<String> given = options.get(TableSelection.TABLES);
    return tables.size() > given.size()
        || tables.stream()
            .map(table -> ColumnNames.key(table.name().table()))
            .anyMatch(
                name -> given.stream().noneMatch(text -> ColumnNames.key(text).contains(name)));
  }

  /** A contract's only object is for every table, unless a search finds the one of its name. */
  private Map<Table, Element> pair(BoundContract contract, List<Table> tables) {
    Map<Table, Element> objects = new HashMap<>();
    tables.forEach(
        table ->
            contract
                .objectNamedAs(table.name().reference())
                .ifPresent(object -> objects.put(table, object)));
    if (objects.isEmpty() || !isSearch(tables)) {
      tables.forEach(table -> objects.put(table, contract.objectFor(table.name().reference())));
    }
    tables.stream()
        .filter(objects::containsKey)
        .forEach(table -> contract.offer(requireNonNull(objects.get(table)), table));
    return objects;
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
