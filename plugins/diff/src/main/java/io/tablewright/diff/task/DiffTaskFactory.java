package io.tablewright.diff.task;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Tolerance;
import io.tablewright.support.SqlText;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.html.Page;
import io.tablewright.support.many.TableSet;
import io.tablewright.support.schema.SchemaSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Declares the diff task. */
final class DiffTaskFactory implements TaskFactory {
  static final String NAME = "diff";

  static final Option<String> LEFT =
      Option.text("left", "LEFT", "The old table. TABLE@N is a version.")
          .table()
          .positional()
          .required();
  static final Option<String> RIGHT =
      Option.text("right", "RIGHT", "The new table.").table().positional().required();
  static final Option<String> REPORT = Page.option("Write the totals and samples as a web page.");

  static final Option<List<String>> KEY =
      columns("key", "Match rows by these columns. Without a key, whole rows are matched.");
  static final Option<List<String>> COLUMNS =
      columns("columns", "Compare only these columns, beside the key.");
  static final Option<List<String>> IGNORE = columns("ignore", "Leave these columns out.");
  static final Option<List<String>> EXPECT_CHANGED =
      columns("expect-changed", "Exit 0 if only these columns changed, and no row came or went.");
  static final Option<String> WHERE =
      Option.text("where", "SQL", "Compare only the keys for which either side matches.")
          .writtenIn(SqlText.SYNTAX);
  static final Option<List<Tolerance>> TOLERANCE =
      Option.of(
              "tolerance",
              "COLUMN=N[%|UNIT]",
              "Take close numbers and times for equal, as in price=0.01, price=0.5% or at=1ms.",
              Tolerance::parse)
          .commaSeparated();
  static final Option<Boolean> IGNORE_CASE =
      Option.flag("ignore-case", "Take texts that differ only in letter case for equal.");

  static final Option<Boolean> EMPTY_AS_NULL =
      Option.flag("empty-as-null", "Take empty text and NULL for equal.");

  static final Option<List<Map.Entry<String, String>>> EXPRESSION =
      Option.of(
              "expression",
              "COLUMN=SQL",
              "Compare this value in a column's place, such as active=active = 1.",
              DiffTaskFactory::parseExpression)
          .writtenIn(SqlText.SYNTAX)
          .repeated();

  static final Option<Integer> SAMPLES =
      Option.integer("samples", 0, "How many changed, added and removed rows to show, each.")
          .withDefault(String.valueOf(Comparison.DEFAULT_SAMPLES));

  private static Map.Entry<String, String> parseExpression(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw new IllegalArgumentException("expected COLUMN=SQL");
    }
    return Map.entry(parts[0].strip(), parts[1].strip());
  }

  private static Option<List<String>> columns(String name, String description) {
    return Option.text(name, "COLUMNS", description).commaSeparated();
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Compare two tables, or two versions of one, and exit 1 if they differ.";
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options =
        new ArrayList<>(
            List.of(
                LEFT,
                RIGHT,
                KEY,
                COLUMNS,
                IGNORE,
                WHERE,
                TOLERANCE,
                IGNORE_CASE,
                EMPTY_AS_NULL,
                EXPRESSION,
                EXPRESSION.forSide(LEFT.name()),
                EXPRESSION.forSide(RIGHT.name()),
                EXPECT_CHANGED,
                SAMPLES,
                REPORT,
                Destination.TO,
                Destination.MODE));
    options.addAll(TableSet.OPTIONS);
    options.addAll(SchemaSource.OPTIONS);
    return options;
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading(LEFT.name(), RIGHT.name())
        .applying(SourceReader.OPTIONS)
        .andWriting();
  }

  @Override
  public List<String> examples() {
    return List.of(
        "diff hive:ods.emp emp.xlsx --key id --report emp.html",
        "diff lake/orders@3 lake/orders@7 --key order_id --expect-changed status",
        "diff old/ new/ --key day,shop --tolerance revenue=0.01 --to differences",
        "diff 'pg:erp.*' 'lake/erp/{table}' --rules erp.yaml --report erp.html");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public boolean fillsTemplates() {
    return true;
  }

  @Override
  public List<String> inputs(Options options) {
    List<String> inputs = new ArrayList<>(TaskFactory.super.inputs(options));
    inputs.replaceAll(TableTemplate::pattern);
    SchemaSource.file(options).ifPresent(inputs::add);
    options.find(TableSet.RULES).ifPresent(inputs::add);
    return inputs;
  }

  @Override
  public Task create(Options options) {
    SchemaSource.check(options);
    List<Option<String>> templated =
        Stream.of(LEFT, RIGHT)
            .filter(side -> TableTemplate.isOne(options.get(side)))
            .collect(toList());
    if (templated.size() > 1) {
      throw TablewrightException.invalid(
          options.get(LEFT),
          "only one side can be named after the other",
          "Give this side a pattern with *");
    }
    TableSet.check(options, !templated.isEmpty(), Destination.TO);
    return templated.isEmpty()
        ? new DiffTask(comparison(options).build(), options)
        : new DiffEach(templated.get(0), options);
  }

  static Comparison.Builder comparison(Options options) {
    Comparison.Builder comparison =
        Comparison.builder()
            .key(options.get(KEY))
            .columns(options.get(COLUMNS))
            .ignore(options.get(IGNORE))
            .tolerances(options.get(TOLERANCE))
            .ignoresCase(options.get(IGNORE_CASE))
            .isEmptyNull(options.get(EMPTY_AS_NULL))
            .expectChanged(options.get(EXPECT_CHANGED))
            .samples(options.get(SAMPLES));
    options.find(WHERE).ifPresent(comparison::where);
    return comparison;
  }
}
