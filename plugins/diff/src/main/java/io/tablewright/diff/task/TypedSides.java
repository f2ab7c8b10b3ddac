package io.tablewright.diff.task;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.diff.Differences;
import io.tablewright.diff.model.Comparison;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The rows of both tables as they are compared. A column of a CSV or Excel side has the type that
 * the schema gives it, or else that of the other side.
 */
@AutoValue
abstract class TypedSides {
  private static final List<String> HOW_TO_READ = List.of(Typing.FORMAT, Typing.EPOCH, Typing.ZONE);

  abstract Data left();

  abstract Data right();

  /** Both as they were read, before any expression. */
  abstract List<Data> sources();

  static TypedSides read(
      DiffSide left, DiffSide right, Optional<StructType> schema, Comparison comparison)
      throws IOException {
    String sql = ColumnNames.key(comparison.where().orElse("") + left.sql() + right.sql());
    // Other columns stay text, so that whatever they hold is no obstacle.
    Predicate<String> needsType =
        column -> comparison.uses(column) || sql.contains(ColumnNames.key(column));
    Optional<StructType> declared = schema.map(all -> types(all, needsType, HOW_TO_READ));
    boolean isLeftFirst = !left.reader().isText() || right.reader().isText();
    DiffSide first = isLeftFirst ? left : right;
    DiffSide second = isLeftFirst ? right : left;

    Data one = read(first, declared);
    Data other;
    if (second.reader().isText() && !first.reader().isText()) {
      one = withoutGuesses(first, one, field -> !DeclaredType.writable(field).equals(field));
      StructType theirs =
          Schemas.map(first.withOwnExpressions(one).schema(), DeclaredType::writable);
      StructType types = declared.orElse(new StructType());
      for (StructField field :
          types(theirs, needsType.and(name -> !second.computes(name)), List.of()).fields()) {
        types = ColumnNames.find(types, field.name()).isPresent() ? types : types.add(field);
      }
      other = read(second, Optional.of(types));
    } else {
      Data plain = one;
      Data otherPlain = read(second, declared);
      one = withoutGuesses(first, plain, field -> isText(otherPlain, field));
      other = withoutGuesses(second, otherPlain, field -> isText(plain, field));
    }
    Data firstRows = first.withCommonExpressions(first.withOwnExpressions(one));
    Data secondRows = second.withCommonExpressions(second.withOwnExpressions(other));
    return isLeftFirst
        ? new AutoValue_TypedSides(firstRows, secondRows, List.of(one, other))
        : new AutoValue_TypedSides(secondRows, firstRows, List.of(other, one));
  }

  private static Data read(DiffSide side, Optional<StructType> types) throws IOException {
    return types.isPresent()
        ? side.reader().read(Typing.of(types.get(), Typing.Match.SHARED))
        : side.reader().readAll();
  }

  private static boolean isText(Data rows, StructField column) throws IOException {
    return ColumnNames.find(rows.schema(), column.name())
        .filter(theirs -> theirs.dataType().equals(DataTypes.StringType))
        .isPresent();
  }

  /** A partition column whose type was guessed is text where it meets text. */
  private static Data withoutGuesses(
      DiffSide side, Data own, Storage.Lookup<StructField, Boolean> meetsText) throws IOException {
    StructType all = new StructType();
    for (StructField field : own.schema().fields()) {
      boolean becomesText =
          DeclaredType.isGuessed(field)
              && !field.dataType().equals(DataTypes.StringType)
              && meetsText.apply(field);
      all = becomesText ? all.add(field.name(), DataTypes.StringType) : all.add(field);
    }
    return all.equals(own.schema()) ? own : side.reader().read(Typing.of(all, Typing.Match.EXACT));
  }

  /** Without lengths and NOT NULL: a longer text or a missing value is just a difference. */
  private static StructType types(
      StructType schema, Predicate<String> needsType, List<String> keptNotes) {
    return Schemas.map(
        Schemas.filter(
            schema, field -> TextRules.canRead(field.dataType()) && needsType.test(field.name())),
        field -> {
          MetadataBuilder notes = new MetadataBuilder();
          keptNotes.stream()
              .filter(field.metadata()::contains)
              .forEach(key -> notes.putString(key, field.metadata().getString(key)));
          return new StructField(
              field.name(), Schemas.plain(field.dataType()), true, notes.build());
        });
  }

  /** What was read of the sides that keep such an account, if one does. */
  final Optional<Tally> tally() throws IOException {
    Optional<Tally> both = Optional.empty();
    for (Data side : sources()) {
      if (side instanceof CheckedData) {
        both = Optional.of(both.orElse(Tally.EMPTY).plus(((CheckedData) side).tally()));
      }
    }
    return both;
  }

  /** Refuses a result for which rows were left out. It costs nothing once they have been read. */
  final void requireAllRead() throws IOException {
    Tally tally = tally().orElse(Tally.EMPTY);
    if (tally.rowsRejected() > 0) {
      throw TablewrightException.invalid(
          tally.firstRejects().get(0),
          Differences.rows(tally.rowsRejected())
              + " cannot be read in the types of the schema or the other table",
          "Correct the file, or --ignore the column");
    }
  }
}
