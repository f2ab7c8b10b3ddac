package io.tablewright.diff.task;

import static io.tablewright.diff.task.DiffTaskFactory.EXPECT_CHANGED;
import static io.tablewright.diff.task.DiffTaskFactory.IGNORE;
import static io.tablewright.diff.task.DiffTaskFactory.KEY;
import static io.tablewright.diff.task.DiffTaskFactory.TOLERANCE;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.diff.model.Alignment;
import io.tablewright.diff.model.ColumnPair;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Tolerance;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.many.TableCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;

/**
 * The comparison for one pair among many. Its key is the primary key unless one is given, and the
 * options for columns that it lacks are left to the tables that have them.
 */
final class FittedComparison {
  private final TableCall call;
  private final Options options;
  private final TypedSides sides;
  private final List<String> key;

  FittedComparison(TableCall call, TablePair pair) throws IOException {
    this.call = call;
    this.options = call.options();
    List<String> wanted = options.has(KEY) ? options.get(KEY) : pair.primaryKey();
    this.sides =
        pair.read(
            DiffTaskFactory.comparison(options)
                .key(wanted)
                .tolerances(List.of())
                .expectChanged(List.of())
                .build());
    boolean serves = true;
    for (String column : options.has(KEY) ? List.<String>of() : wanted) {
      serves &=
          isOnBothSides(column)
              && options.get(IGNORE).stream().noneMatch(name -> Alignment.means(name, column));
    }
    this.key = serves ? wanted : List.of();
  }

  TypedSides sides() {
    return sides;
  }

  Comparison comparison() throws IOException {
    List<String> columns = new ArrayList<>(List.of(sides.left().schema().fieldNames()));
    columns.addAll(List.of(sides.right().schema().fieldNames()));
    List<String> ignored = among(columns, IGNORE, name -> name);
    columns.removeIf(
        column ->
            Stream.concat(key.stream(), ignored.stream())
                .anyMatch(name -> Alignment.means(name, column)));
    List<Tolerance> tolerances = among(columns, TOLERANCE, Tolerance::column);
    List<String> expected = among(columns, EXPECT_CHANGED, name -> name);
    Comparison.Builder fitted = DiffTaskFactory.comparison(options).key(key).ignore(ignored);
    if (key.isEmpty() && !(tolerances.isEmpty() && expected.isEmpty())) {
      call.say(
          "it has no key, so no tolerance or expected change applies. Give it one with --rules.");
    }
    return fitted
        .tolerances(key.isEmpty() ? List.of() : tolerances)
        .expectChanged(key.isEmpty() ? List.of() : expected)
        .build();
  }

  private boolean isOnBothSides(String column) throws IOException {
    Optional<StructField> right = ColumnNames.find(sides.right().schema(), column);
    return ColumnNames.find(sides.left().schema(), column)
        .flatMap(
            left -> right.flatMap(other -> ColumnPair.of(left, other, call.engine().timeZone())))
        .isPresent();
  }

  /** An option's items that name one of some columns. */
  private <T> List<T> among(
      List<String> columns, Option<List<T>> option, Function<T, String> column) {
    List<T> kept = new ArrayList<>();
    for (T item : options.get(option)) {
      String name = column.apply(item);
      if (columns.stream().anyMatch(own -> Alignment.means(name, own))) {
        kept.add(item);
      } else {
        call.note(
            option,
            name,
            TablewrightException.invalid(
                "--" + option.name(), "no column " + name + " is compared", "Check its spelling"));
      }
    }
    return kept;
  }
}
