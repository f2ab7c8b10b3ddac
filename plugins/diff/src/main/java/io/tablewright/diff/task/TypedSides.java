package io.tablewright.diff.task;

import static java.util.Objects.requireNonNull;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.api.task.Result;
import io.tablewright.diff.Differences;
import io.tablewright.diff.model.Comparison;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of both tables, where a CSV or Excel side has taken the types of the other. */
@AutoValue
abstract class TypedSides {
  abstract Data left();

  abstract Data right();

  static TypedSides read(SourceReader left, SourceReader right, Comparison comparison)
      throws IOException {
    Data one = left.isText() && !right.isText() ? null : left.readAll();
    Data other = right.isText() && !left.isText() ? null : right.readAll();
    TypedSides sides =
        new AutoValue_TypedSides(
            like(left, one, other, comparison), like(right, other, one, comparison));
    SourceReader.requireEffect(List.of(left, right), false);
    return sides;
  }

  /** A side in the other's types, as far as it has none of its own. A guessed type is none. */
  private static Data like(
      SourceReader side, @Nullable Data own, @Nullable Data other, Comparison comparison)
      throws IOException {
    if (own == null) {
      StructType theirs = Schemas.map(requireNonNull(other).schema(), DeclaredType::writable);
      return side.read(Typing.of(types(theirs, comparison), Typing.Match.SHARED));
    }
    StructType texts = new StructType();
    for (StructField field : own.schema().fields()) {
      boolean meetsText =
          other == null
              ? !DeclaredType.writable(field).equals(field)
              : ColumnNames.find(other.schema(), field.name())
                  .filter(theirs -> theirs.dataType().equals(DataTypes.StringType))
                  .isPresent();
      if (DeclaredType.isGuessed(field)
          && meetsText
          && !field.dataType().equals(DataTypes.StringType)) {
        texts = texts.add(field.name(), DataTypes.StringType);
      }
    }
    if (texts.size() == 0) {
      return own;
    }
    StructType changed = texts;
    StructType all =
        Schemas.map(own.schema(), field -> ColumnNames.find(changed, field.name()).orElse(field));
    return side.read(Typing.of(all, Typing.Match.EXACT));
  }

  /** Without lengths and NOT NULL: a longer text or a missing value is just a difference. */
  private static StructType types(StructType schema, Comparison comparison) {
    return new StructType(
        Stream.of(schema.fields())
            .filter(
                field -> TextRules.canRead(field.dataType()) && needsType(field.name(), comparison))
            .map(
                field ->
                    DataTypes.createStructField(
                        field.name(), Schemas.plain(field.dataType()), true))
            .toArray(StructField[]::new));
  }

  /** Other columns stay text, so that whatever they hold is no obstacle. */
  private static boolean needsType(String column, Comparison comparison) {
    return comparison.uses(column)
        || ColumnNames.key(comparison.where().orElse("")).contains(ColumnNames.key(column));
  }

  /** Adds the lines that were passed over, if a side is a file. */
  final void addLinesSkippedTo(Result.Builder result) throws IOException {
    Tally both = Tally.EMPTY;
    for (Data side : List.of(left(), right())) {
      if (side instanceof CheckedData) {
        both = both.plus(((CheckedData) side).tally());
        result.linesSkipped(both.linesSkipped());
      }
    }
  }

  /** Refuses a result for which rows were left out. It costs nothing once they have been read. */
  final void requireAllRead() throws IOException {
    for (Data side : List.of(left(), right())) {
      if (side instanceof CheckedData && ((CheckedData) side).tally().rowsRejected() > 0) {
        Tally tally = ((CheckedData) side).tally();
        throw TablewrightException.invalid(
            tally.firstRejects().get(0),
            Differences.rows(tally.rowsRejected()) + " cannot be read in the other table's types",
            "Correct the file, or --ignore the column");
      }
    }
  }
}
