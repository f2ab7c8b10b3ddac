package io.tablewright.sql;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Destination;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.support.SqlText;
import io.tablewright.support.text.TextRules;
import java.util.List;

/** Declares the sql task. */
final class SqlTaskFactory implements TaskFactory {
  static final Option<List<String>> STATEMENTS =
      Option.text("statements", "STATEMENTS", "Spark SQL, run in order. Semicolons separate too.")
          .writtenIn(SqlText.SYNTAX)
          .repeated()
          .positional()
          .required();

  @Override
  public String name() {
    return "sql";
  }

  @Override
  public String summary() {
    return "Run SQL on Spark's catalog, and print or store the last statement's rows.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(STATEMENTS, Destination.TO, Destination.MODE, TextRules.ROUND);
  }

  @Override
  public TableAccess access() {
    return TableAccess.NONE.andWriting();
  }

  @Override
  public List<String> examples() {
    return List.of(
        "sql 'SHOW TABLES'",
        "sql 'CREATE TABLE t USING delta AS SELECT 1 AS id' 'SELECT * FROM t' --format csv",
        "sql 'SELECT * FROM t WHERE id > 0' --to out/t --mode overwrite");
  }

  @Override
  public boolean isRepeatable(Options options) {
    return true;
  }

  @Override
  public Task create(Options options) {
    List<String> statements =
        options.get(STATEMENTS).stream()
            .flatMap(script -> SqlText.statements(script).stream())
            .collect(toList());
    if (statements.isEmpty()) {
      throw TablewrightException.invalid("sql", "there is no statement", "Give one to run");
    }
    return new SqlTask(statements, options);
  }
}
