package io.tablewright.files.extract;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.batch.Vector;
import io.tablewright.files.source.TrailerWords;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.VectorValues;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Notices the rows and values that a reader of people's CSV files would take for something else.
 */
final class Lookalikes {
  private final Set<String> cautions;
  private final int[] texts;
  private final Set<String> names;
  private final boolean isNarrow;

  /** By their length in bytes: whether a text may be one of the names. */
  private final BitSet lengths = new BitSet();

  Lookalikes(StructType columns, Set<String> cautions) {
    this.cautions = cautions;
    this.texts =
        IntStream.range(0, columns.size())
            .filter(at -> columns.apply(at).dataType().equals(DataTypes.StringType))
            .toArray();
    this.names = Stream.of(columns.fieldNames()).map(ColumnNames::key).collect(toSet());
    this.isNarrow = columns.size() == 1;
    Stream.of(columns.fieldNames()).forEach(name -> lengths.set(name.getBytes(UTF_8).length));
  }

  void inspect(Vector[] columns, int row) {
    int first = 0;
    while (first < columns.length && columns[first].isNull(row)) {
      first++;
    }
    if (first == columns.length) {
      note("rows of NULLs, which look like empty lines");
    }
    int named = 0;
    boolean isFirst = true;
    for (int at : texts) {
      Vector text = columns[at];
      int from = text.start(row);
      int to = text.end(row);
      if (from < to) {
        inspect(text.bytes(), from, to, isFirst);
        isFirst &= text.bytes()[from] <= ' ';
        named += lengths.get(to - from) ? 1 : 0;
      }
    }
    if (!isNarrow && named >= names.size() && isHeader(columns, row)) {
      note("a row that looks like the header");
    }
  }

  private void inspect(byte[] text, int from, int to, boolean isFirst) {
    if ((text[from] == 0 && to - from == 1) || (text[from] == '=' && text[to - 1] == '"')) {
      note("texts such as =\"007\" or a lone NUL, which other programs write for other texts");
    }
    if (isFirst && text[from] == '-' && text[to - 1] == '-') {
      note("rows that look like a line of dashes");
    }
    if (isFirst
        && (TrailerWords.isTotals(text, from, to) || TrailerWords.isRowCount(text, from, to))) {
      note("rows that look like totals or a count of rows");
    }
  }

  private boolean isHeader(Vector[] columns, int row) {
    return IntStream.of(texts)
        .mapToObj(at -> String.valueOf(VectorValues.get(columns[at], row, DataTypes.StringType)))
        .map(ColumnNames::key)
        .allMatch(names::contains);
  }

  private void note(String what) {
    cautions.add("it has " + what + ". Read it back with --verbatim.");
  }
}
