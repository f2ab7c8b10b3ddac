package io.tablewright.diff.task;

import static io.tablewright.diff.task.DiffTaskFactory.EXPRESSION;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.KeyedTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.diff.model.Alignment;
import io.tablewright.support.batch.ComputedColumns;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.conform.IdleOptions;
import io.tablewright.support.conform.Renames;
import io.tablewright.support.conform.SourceReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One of two tables that are compared, with the options of its side. */
final class DiffSide {
  private final ReadableTable table;
  private final Options options;
  private final SourceReader reader;
  private final Option<List<Map.Entry<String, String>>> ownExpressions;
  private final Options ofBoth;
  private final IdleOptions idle;
  private final Engine engine;

  DiffSide(ReadableTable table, String side, Options ofBoth, IdleOptions idle, Engine engine) {
    this.table = table;
    this.options = ofBoth.side(side);
    this.reader = new SourceReader(List.of(table), options, engine);
    this.ownExpressions = EXPRESSION.forSide(side);
    this.ofBoth = ofBoth;
    this.idle = idle;
    this.engine = engine;
  }

  ReadableTable table() {
    return table;
  }

  SourceReader reader() {
    return reader;
  }

  List<String> primaryKey() throws IOException {
    List<String> key = table instanceof KeyedTable ? ((KeyedTable) table).primaryKey() : List.of();
    return key.stream().map(new Renames(options)::apply).collect(toList());
  }

  /** Whether this side alone computes a column, so that the other's type says nothing about it. */
  boolean computes(String column) {
    return expressions(ownExpressions).stream()
        .anyMatch(own -> Alignment.means(own.getKey(), column));
  }

  /** The SQL of all its expressions. */
  String sql() {
    return expressions(ownExpressions) + " " + expressions(EXPRESSION);
  }

  Data withOwnExpressions(Data rows) throws IOException {
    return computed(rows, ownExpressions);
  }

  Data withCommonExpressions(Data rows) throws IOException {
    return computed(rows, EXPRESSION);
  }

  private List<Map.Entry<String, String>> expressions(
      Option<List<Map.Entry<String, String>>> option) {
    return ofBoth.find(option).orElse(List.of());
  }

  private Data computed(Data rows, Option<List<Map.Entry<String, String>>> option)
      throws IOException {
    ComputedColumns computed = new ComputedColumns(engine, rows);
    for (Map.Entry<String, String> expression : expressions(option)) {
      String column = expression.getKey();
      try {
        computed.put(column, expression.getValue());
      } catch (Conditions.Unfit unfit) {
        TablewrightException fault =
            TablewrightException.invalid(
                "--" + option.name() + " " + column,
                TablewrightException.describe(unfit),
                "Give an expression in Spark SQL over the columns of " + table.name());
        if (ColumnNames.find(rows.schema(), column).isPresent()) {
          throw fault;
        }
        idle.note(option, column, fault);
      }
    }
    return computed.rows();
  }
}
