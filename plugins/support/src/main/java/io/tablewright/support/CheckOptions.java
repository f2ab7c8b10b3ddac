package io.tablewright.support;

import static java.util.stream.Collectors.toUnmodifiableList;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.http.DocumentOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The options that say what to check, for every task that checks rows. */
public final class CheckOptions {
  public static final Option<List<String>> KEY =
      Option.text(
              "key", "COLUMNS", "Columns that identify a row. They must be unique and not NULL.")
          .commaSeparated();
  public static final Option<List<String>> CHECK =
      Option.text(
              "check",
              "SQL",
              "A condition for every row, or a query over staged and live that gives true or no rows.")
          .writtenIn(SqlText.SYNTAX)
          .repeated();

  static final DocumentOptions CONTRACT =
      new DocumentOptions(
          "contract", "Rules in the Open Data Contract Standard 3, as YAML or JSON.");
  static final Option<List<Map.Entry<String, String>>> CONTRACT_TABLE =
      Option.pairs(
          "contract-table",
          "The table for one of the contract's objects, if it has another name or place.");

  private static final Option<Boolean> STRICT =
      Option.flag("strict", "A rule of the contract that cannot be run fails.");

  private static final List<Option<?>> OF_CONTRACT = CONTRACT.with(CONTRACT_TABLE, STRICT);

  public static final List<Option<?>> ALL =
      Stream.concat(Stream.of(KEY, CHECK), OF_CONTRACT.stream()).collect(toUnmodifiableList());

  private CheckOptions() {}

  /** Refuses options about a contract where there is none. */
  public static void check(Options options) {
    CONTRACT.check(options, OF_CONTRACT);
  }

  /** A result as it counts under these options. */
  public static CheckResult weigh(CheckResult result, Options options) {
    return options.get(STRICT) ? result.hardened() : result;
  }

  public static boolean hasAny(Options options) {
    return options.has(KEY) || options.has(CHECK) || CONTRACT.isNamed(options);
  }

  /** The contract's file, if the options name one and not a URL. */
  public static Optional<String> file(Options options) {
    return CONTRACT.file(options);
  }
}
