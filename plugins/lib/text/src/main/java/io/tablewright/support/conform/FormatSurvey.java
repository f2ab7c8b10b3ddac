package io.tablewright.support.conform;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.text.FormatEvidence;
import io.tablewright.support.text.FormatHint;
import io.tablewright.support.text.ValueParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Looks through text columns for what settles how their dates and numbers are written. */
final class FormatSurvey {
  private FormatSurvey() {}

  /** The same columns, each with its evidence. Only those that need any are read. */
  static List<ColumnConformer> of(
      Engine engine, String source, Data rows, List<ColumnConformer> columns) throws IOException {
    List<ColumnConformer> open =
        columns.stream().filter(ColumnConformer::needsEvidence).collect(toList());
    List<ColumnConformer> settled = new ArrayList<>(columns);
    if (open.isEmpty()) {
      return settled;
    }
    StructType texts =
        new StructType(open.stream().map(column -> column.from).toArray(StructField[]::new));
    List<FormatEvidence[]> parts =
        Batches.of(engine, rows, texts)
            .map("Surveying", (split, batches, storage) -> weigh(batches, open, source));
    for (int i = 0; i < open.size(); i++) {
      FormatEvidence weightiest = FormatEvidence.NONE;
      for (FormatEvidence[] part : parts) {
        weightiest = part[i].clue().outweighs(weightiest.clue()) ? part[i] : weightiest;
      }
      settled.set(columns.indexOf(open.get(i)), open.get(i).with(weightiest));
    }
    return settled;
  }

  private static FormatEvidence[] weigh(
      BatchReader batches, List<ColumnConformer> columns, String source) throws IOException {
    FormatEvidence[] evidence = new FormatEvidence[columns.size()];
    Arrays.fill(evidence, FormatEvidence.NONE);
    List<ValueParser> parsers = columns.stream().map(ColumnConformer::parser).collect(toList());
    for (int rows = batches.next(); rows > 0; rows = batches.next()) {
      for (int i = 0; i < evidence.length; i++) {
        for (int row = 0; row < rows && !evidence[i].clue().settles(); row++) {
          Vector texts = batches.column(i);
          FormatHint clue =
              texts.isNull(row)
                  ? FormatHint.NONE
                  : parsers.get(i).clue(texts.bytes(), texts.start(row), texts.end(row));
          if (clue.outweighs(evidence[i].clue())) {
            evidence[i] =
                FormatEvidence.of(clue, requireNonNull(columns.get(i).text(texts, row)), source);
          }
        }
      }
    }
    return evidence;
  }
}
