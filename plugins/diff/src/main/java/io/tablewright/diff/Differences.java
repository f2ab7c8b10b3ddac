package io.tablewright.diff;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toUnmodifiableList;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.diff.engine.DiffLimits;
import io.tablewright.diff.engine.Findings;
import io.tablewright.diff.engine.RowLayout;
import io.tablewright.diff.model.CellText;
import io.tablewright.diff.model.Comparison;
import io.tablewright.diff.model.Difference;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.diff.model.Mismatch;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.Schemas;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** What a {@link Comparison} found. */
public final class Differences {
  private final RowLayout layout;
  private final List<Mismatch> mismatches;
  private final List<String> leftOut;
  private final Findings findings;
  private final CellText text;

  Differences(
      RowLayout layout,
      List<Mismatch> mismatches,
      List<String> leftOut,
      Findings findings,
      ZoneId zone) {
    this.leftOut = List.copyOf(leftOut);
    this.layout = layout;
    this.mismatches = List.copyOf(mismatches);
    this.findings = findings;
    this.text = new CellText(zone);
  }

  public long leftRows() {
    return removed() + changed() + unchanged();
  }

  public long rightRows() {
    return added() + changed() + unchanged();
  }

  public long added() {
    return findings.rows(Kind.ADDED);
  }

  public long removed() {
    return findings.rows(Kind.REMOVED);
  }

  public long changed() {
    return findings.rows(Kind.CHANGED);
  }

  public long unchanged() {
    return findings.unchanged + findings.cleared.left();
  }

  /** How many keys either side has more than once. */
  public long duplicateKeys() {
    return findings.duplicateKeys;
  }

  /** The key's columns and then the other compared ones, in the types of {@link #samples}. */
  public StructType columns() {
    return layout.schema();
  }

  /** For each compared column outside the key, in how many rows it changed. */
  public Map<String, Long> changedByColumn() {
    Map<String, Long> changed = new LinkedHashMap<>();
    for (int i = layout.keyColumns; i < layout.columns.size(); i++) {
      changed.put(layout.columns.get(i).name(), findings.byColumn[i]);
    }
    return changed;
  }

  public List<Mismatch> mismatches() {
    return mismatches;
  }

  /** The columns of either table that were not compared, as the comparison asked. */
  public List<String> leftOut() {
    return leftOut;
  }

  /** Sentences about differences that may be meant, each with the option that would allow them. */
  public List<String> hints() {
    return new Hints(this, findings).all();
  }

  /** Some changed, added and removed rows, the same ones on every run. */
  public List<Difference> samples() {
    return findings.samples().map(change -> change.decode(layout)).collect(toUnmodifiableList());
  }

  public boolean isEqual() {
    return mismatches.isEmpty() && added() + removed() + changed() == 0;
  }

  /** What differs, in words, other than the columns that were expected to change. */
  public Optional<String> surprise() {
    List<String> parts = new ArrayList<>();
    mismatches.forEach(column -> parts.add("column " + column.column() + " " + column.problem()));
    if (added() > 0) {
      parts.add(rows(added()) + " added");
    }
    if (removed() > 0) {
      parts.add(rows(removed()) + " removed");
    }
    if (layout.expected.isEmpty() && changed() > 0) {
      parts.add(rows(changed()) + " changed");
    }
    for (int i = 0; i < layout.columns.size() && !layout.expected.isEmpty(); i++) {
      if (findings.byColumn[i] > 0 && !layout.expected.get(i)) {
        parts.add(layout.columns.get(i).name() + " changed in " + rows(findings.byColumn[i]));
      }
    }
    return parts.isEmpty() ? Optional.empty() : Optional.of(String.join("; ", parts));
  }

  /** The outcome in a sentence. */
  public String verdict() {
    String differ =
        layout.expected.isEmpty() ? "The tables differ: " : "More changed than expected: ";
    return surprise()
        .map(what -> differ + what + ".")
        .orElse(isEqual() ? "The tables are equal." : "Only the expected columns changed.");
  }

  /** Adds the totals, from {@code left_rows} to {@code duplicate_keys}. */
  public void addNumbersTo(Result.Builder result) {
    result
        .number("left_rows", leftRows())
        .number("right_rows", rightRows())
        .number("added", added())
        .number("removed", removed())
        .number("changed", changed())
        .number("unchanged", unchanged())
        .number("duplicate_keys", duplicateKeys());
  }

  /** Adds the samples, as {@code changed_rows}, {@code added_rows} and {@code removed_rows}. */
  public void addSamplesTo(Result.Builder result) {
    result.extra("changed_rows", changedCells());
    for (Kind kind : List.of(Kind.ADDED, Kind.REMOVED)) {
      List<Row> rows =
          samples(kind).stream()
              .flatMap(row -> LongStream.range(0, row.copies()).mapToObj(copy -> row))
              .limit(findings.sampleLimit())
              .map(row -> excerpt(row.row()))
              .collect(toList());
      result.extra(kind.label() + "_rows", Rows.of(exact(columns()), rows));
    }
  }

  private static Row excerpt(List<@Nullable Object> values) {
    return Excerpts.of(RowFactory.create(values.toArray()));
  }

  /** A line for each changed value, which stays narrow however wide the tables are. */
  private Rows changedCells() {
    StructType columns = columns();
    List<Row> lines = new ArrayList<>();
    for (Difference row : samples(Kind.CHANGED)) {
      for (String name : row.changedColumns()) {
        int column = columns.fieldIndex(name);
        List<@Nullable Object> line = new ArrayList<>();
        Row key = excerpt(row.left().subList(0, layout.keyColumns));
        IntStream.range(0, key.size()).forEach(at -> line.add(key.get(at)));
        String left = text.of(row.left().get(column));
        String right = text.of(row.right().get(column));
        line.add(name);
        line.add(left == null ? null : Excerpts.beside(left, Objects.toString(right, "")));
        line.add(right == null ? null : Excerpts.beside(right, Objects.toString(left, "")));
        lines.add(RowFactory.create(line.toArray()));
      }
    }
    StructType schema = new StructType(Arrays.copyOf(columns.fields(), layout.keyColumns));
    for (String name : List.of("column", "left", "right")) {
      schema = schema.add(name, DataTypes.StringType);
    }
    return Rows.of(exact(schema), lines);
  }

  private static StructType exact(StructType schema) {
    Metadata exact = new MetadataBuilder().putBoolean(Rows.EXACT, true).build();
    return Schemas.map(
        schema, field -> new StructField(field.name(), field.dataType(), true, exact));
  }

  public List<Difference> samples(Kind kind) {
    return samples().stream().filter(row -> row.kind() == kind).collect(toList());
  }

  public CellText text() {
    return text;
  }

  public RowLayout layout() {
    return layout;
  }

  public static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }

  /** Compares the old table, on the left, with the new one. */
  public static Differences between(Data left, Data right, Comparison comparison, Engine engine)
      throws IOException {
    try (Differ differ = new Differ(comparison, engine, left, right, DiffLimits.of(engine))) {
      return differ.compare();
    }
  }
}
