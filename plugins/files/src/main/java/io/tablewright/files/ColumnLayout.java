package io.tablewright.files;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.text.ColumnFormat;
import io.tablewright.support.text.FormatEvidence;
import io.tablewright.support.text.FormatHint;
import io.tablewright.support.text.TextRules;
import io.tablewright.support.text.ValueParser;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/** How one file's cells become the table's columns. All stretches of the file share it. */
final class ColumnLayout implements Serializable {
  private static final long serialVersionUID = 1;

  /** The position of a column that only other files have. It lies past the end of any record. */
  static final int ABSENT = Integer.MAX_VALUE;

  private final Header header;
  private final List<StructField> fields;
  private final int[] positions;
  private final TextRules rules;

  /** What the records that were surveyed say about each column. */
  private final FormatEvidence[] evidence;

  private long surveyed;
  private boolean isAllSurveyed;

  ColumnLayout(Header header, List<StructField> fields, int[] positions, TextRules rules) {
    this.header = header;
    this.fields = fields;
    this.positions = positions;
    // Where decimal commas are the custom, programs do not separate fields with commas.
    RecordSource source = header.source();
    boolean hasCommas =
        source instanceof CsvSource
            && (((CsvSource) source).dialect().delimiter().equals(",") || header.isJson());
    this.rules = hasCommas ? rules.expectingPoints() : rules;
    evidence = new FormatEvidence[fields.size()];
    Arrays.fill(evidence, FormatEvidence.NONE);
  }

  Header header() {
    return header;
  }

  String name(int column) {
    return fields.get(column).name();
  }

  boolean isText(int column) {
    return TextRules.stored(fields.get(column)).dataType().equals(DataTypes.StringType);
  }

  /** Where in a record each column's cell is. */
  int[] positions() {
    return positions.clone();
  }

  /**
   * For each column, a parser for the text that people write.
   *
   * @param currencies is told the column and the sign of each amount
   */
  ValueParser[] parsers(Storage storage, BiConsumer<String, String> currencies) {
    return IntStream.range(0, fields.size())
        .mapToObj(
            column ->
                rules.parser(
                    fields.get(column),
                    () -> reading(column, storage),
                    sign -> currencies.accept(name(column), sign)))
        .toArray(ValueParser[]::new);
  }

  /** For each column, a parser for the typed values of a workbook or of JSON. */
  ValueParser[] canonicalParsers() {
    return fields.stream()
        .map(field -> rules.storedParser(field, header.source().sheet().isPresent()))
        .toArray(ValueParser[]::new);
  }

  /**
   * The one reading of a column. The file is surveyed from its start, so every stretch, in whatever
   * JVM, comes to the same answer. Mostly the first few records give it.
   */
  private synchronized ColumnFormat reading(int column, Storage storage) {
    if (!isAllSurveyed && !evidence[column].clue().settles()) {
      try {
        survey(column, storage);
      } catch (IOException failure) {
        throw new UncheckedIOException(failure);
      }
    }
    FormatHint own = evidence[column].clue();
    List<FormatEvidence> marks =
        Stream.of(evidence)
            .filter(other -> other.clue() == FormatHint.POINT || other.clue() == FormatHint.COMMA)
            .collect(toList());
    // One program wrote all the numbers, so other columns settle what this one leaves open.
    boolean follows =
        (own == FormatHint.OPEN_NUMBER || own == FormatHint.LIKELY_POINT)
            && marks.stream().map(FormatEvidence::clue).distinct().count() == 1;
    return (follows ? marks.get(0) : evidence[column]).reading(name(column));
  }

  /** Goes at least twice as far as the last survey, so that all together take linear time. */
  private void survey(int wanted, Storage storage) throws IOException {
    ValueParser[] parsers = parsers(storage, (column, sign) -> {});
    long least = 2 * surveyed + 16;
    try (Body body = new Body(header, header.source(), true, storage)) {
      for (surveyed = 0; surveyed < least || !evidence[wanted].clue().settles(); surveyed++) {
        Cells cells = body.next();
        if (cells == null) {
          isAllSurveyed = true;
          return;
        }
        if (header.faultOf(cells) == null) {
          weigh(cells, parsers);
        }
      }
    }
  }

  private void weigh(Cells cells, ValueParser[] parsers) {
    for (int column = 0; column < positions.length; column++) {
      int at = positions[column];
      FormatHint known = evidence[column].clue();
      if (!known.settles()
          && at < Math.min(cells.size(), header.width())
          && cells.kind(at) <= Cells.QUOTED) {
        FormatHint clue = parsers[column].clue(cells.bytes(), cells.start(at), cells.end(at));
        if (clue.outweighs(known)) {
          String place = header.source().describe() + ", line " + cells.line();
          evidence[column] = FormatEvidence.of(clue, cells.text(at), place);
        }
      }
    }
  }
}
