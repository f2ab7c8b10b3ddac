package io.tablewright.convert;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.Budget;
import io.tablewright.support.RejectStore;
import io.tablewright.support.SqlText;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.many.TableSet;
import io.tablewright.support.schema.SchemaSource;
import java.util.ArrayList;
import java.util.List;

/** Declares the convert task. */
final class ConvertTaskFactory implements TaskFactory {
  static final Option<List<String>> FILES =
      Option.text("files", "FILES", "CSV or Excel files, folders or globs of them, or tables.")
          .table()
          .repeated()
          .positional()
          .required();
  static final Option<Budget> MAX_REJECTS =
      Budget.option("max-rejects", "How many rows may be rejected before nothing is published.")
          .withDefault("0");

  static final Option<Boolean> ALLOW_EMPTY =
      Option.flag("allow-empty", "Overwrite the table even if there is no row to write.");

  static final Option<String> WHERE =
      Option.text("where", "SQL", "Write only the rows that meet this condition.")
          .writtenIn(SqlText.SYNTAX);

  static final Option<List<String>> COLUMNS =
      Option.text("columns", "COLUMNS", "Write only these columns, in this order.")
          .commaSeparated();

  @Override
  public String name() {
    return "convert";
  }

  @Override
  public String summary() {
    return "Convert CSV, Excel or any table to a typed table or a file, and account for every row.";
  }

  @Override
  public List<Option<?>> options() {
    List<Option<?>> options =
        new ArrayList<>(
            List.of(
                FILES,
                Destination.TO.required(),
                Destination.MODE,
                MAX_REJECTS,
                RejectStore.OPTION,
                ALLOW_EMPTY,
                WHERE,
                COLUMNS));
    options.addAll(TableSet.OPTIONS);
    options.addAll(SchemaSource.OPTIONS);
    return options;
  }

  @Override
  public TableAccess access() {
    return TableAccess.reading().applying(SourceReader.OPTIONS).andWriting();
  }

  @Override
  public List<String> examples() {
    return List.of(
        "convert emp.csv --schema emp.json --to out/emp",
        "convert 'in/*.xlsx' --schema https://example.com/schemas/emp --to out/emp --mode append",
        "convert emp.csv --schema emp.json --to out/emp --max-rejects 1% --rejects rejects.csv",
        "convert hive:ods.emp --to export/emp --compression zstd",
        "convert lake/emp --to emp.xlsx --where 'active' --columns id,name",
        "convert 'pg:erp.*' --to 'delta:lake/erp/{table}' --mode ignore");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public List<String> inputs(Options options) {
    List<String> inputs = new ArrayList<>(options.get(FILES));
    SchemaSource.file(options).ifPresent(inputs::add);
    options.find(TableSet.RULES).ifPresent(inputs::add);
    return inputs;
  }

  @Override
  public Task create(Options options) {
    SchemaSource.check(options);
    boolean isMany = TableTemplate.isOne(options.get(Destination.TO));
    TableSet.check(options, isMany, RejectStore.OPTION);
    return isMany ? new ConvertEach(name(), options) : new ConvertTask(options);
  }

  @Override
  public boolean fillsTemplates() {
    return true;
  }
}
