package io.tablewright.describe;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.Select;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.text.AmbiguousColumn;
import io.tablewright.support.text.TextRules;
import io.tablewright.support.text.TextShape;
import io.tablewright.support.text.TypeSurvey;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The types of a file's columns. One pass over the texts proposes them. A second reads the file by
 * them as convert would, and a column that has a reject or two readings moves on to its next type.
 */
final class Inference {
  /** Why a column that looks like numbers or times is text. */
  final Map<String, String> notes = new HashMap<>();

  List<Profile> profile = List.of();
  Tally tally = Tally.EMPTY;

  private final Map<String, Deque<StructField>> candidates = new LinkedHashMap<>();

  Inference(SourceReader source, Data texts, boolean profiles, Options options, Engine engine)
      throws IOException {
    String[] names = texts.schema().fieldNames();
    TextRules rules = TextRules.of(options, engine.timeZone());
    int width = names.length;
    List<TextShape[]> parts =
        Batches.of(engine, texts)
            .map("Surveying", (split, rows, storage) -> survey(rows, width, rules));
    for (int i = 0; i < width; i++) {
      TextShape shape = new TextShape();
      for (TextShape[] part : parts) {
        shape.plus(part[i]);
      }
      String name = names[i];
      candidates.put(name, new ArrayDeque<>(shape.candidates(name)));
      shape.hint().ifPresent(hint -> notes.put(name, hint));
    }
    boolean isProven = false;
    while (!isProven) {
      isProven = prove(source, profiles, engine);
    }
  }

  StructType schema() {
    StructType schema = new StructType();
    for (Map.Entry<String, Deque<StructField>> column : candidates.entrySet()) {
      StructField best = column.getValue().peek();
      schema = best == null ? schema.add(column.getKey(), DataTypes.StringType) : schema.add(best);
    }
    return schema;
  }

  private static TextShape[] survey(BatchReader rows, int width, TextRules rules)
      throws IOException {
    TypeSurvey[] surveys = Stream.generate(rules::survey).limit(width).toArray(TypeSurvey[]::new);
    while (rows.next() > 0) {
      for (int i = 0; i < width; i++) {
        surveys[i].add(rows.column(i));
      }
    }
    return Stream.of(surveys).map(TypeSurvey::shape).toArray(TextShape[]::new);
  }

  private boolean prove(SourceReader source, boolean profiles, Engine engine) throws IOException {
    CheckedData rows = source.read(Typing.of(schema(), Typing.Match.SHARED));
    try {
      profile = profiles ? Profile.of(engine, Select.byName(engine, rows, schema())) : List.of();
      tally = rows.tally();
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      Optional<TablewrightException> fault =
          TablewrightException.within(failure).filter(AmbiguousColumn.class::isInstance);
      if (fault.isEmpty()) {
        throw failure;
      }
      String column = ((AmbiguousColumn) fault.get()).column();
      requireNonNull(candidates.get(column)).clear();
      notes.put(column, "ambiguous: " + fault.get().getMessage());
      return false;
    }
    Map<String, Reject> first = new HashMap<>();
    tally.firstRejects().forEach(reject -> first.putIfAbsent(reject.column(), reject));
    first.forEach(this::moveOn);
    return first.isEmpty();
  }

  private void moveOn(@Nullable String column, Reject reject) {
    Deque<StructField> types = candidates.getOrDefault(column, new ArrayDeque<>());
    StructField tried = types.poll();
    if (column == null || tried == null) {
      throw TablewrightException.invalid(reject, "it cannot be read as any type", "Correct it");
    }
    if (types.isEmpty()) {
      notes.put(
          column,
          "not "
              + tried.dataType().simpleString()
              + ", as '"
              + reject.value()
              + "' is rejected: "
              + reject.reason());
    }
  }
}
