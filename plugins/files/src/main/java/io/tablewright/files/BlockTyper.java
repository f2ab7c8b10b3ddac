package io.tablewright.files;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.Vector;
import io.tablewright.files.source.Cells;
import io.tablewright.support.text.Texts;
import io.tablewright.support.text.ValueParser;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Holds back the whole records of a CSV file, and types them a column at a time. Only a cell in its
 * parser's usual form is settled here. Any other goes to the {@link RowTyper}, as does a record
 * that does not fit.
 */
final class BlockTyper {
  private final RowTyper typer;
  private final Header header;
  private final int[] positions;
  private final StructType schema;
  private final RecordBlock block;
  private final ParsedTexts[] parsed;
  private final BitSet unfit = new BitSet();
  private final Vector single = new Vector(DataTypes.LongType);

  /** For batches of this schema. */
  BlockTyper(RowTyper typer, ColumnLayout layout, StructType schema) {
    this.typer = typer;
    this.header = layout.header();
    this.positions = layout.positions();
    this.schema = schema;
    this.parsed = new ParsedTexts[positions.length];
    Arrays.setAll(parsed, column -> new ParsedTexts(parsed.length));
    this.block = new RecordBlock(header.width());
  }

  /**
   * Returns whether it took the record. If not, those before it are to be {@link #flush}ed first.
   */
  boolean hold(Cells cells) {
    return typer.isCsv && header.faultOf(cells) == null && block.add(cells);
  }

  /**
   * Adds the records that were held to a batch, and returns how many fit.
   *
   * @param rejected is given each of the others
   */
  int flush(Batch batch, Consumer<Cells> rejected) {
    int rows = block.rows();
    if (rows == 0) {
      return 0;
    }
    unfit.clear();
    for (int column = 0; column < positions.length; column++) {
      Vector out = batch.column(column);
      if (positions[column] >= header.width()) {
        addConstants(column, out);
      } else if (out.isOfBytes()) {
        addTexts(column, block.column(positions[column]), out);
      } else {
        addNumbers(column, block.column(positions[column]), out);
      }
    }
    for (int row = 0; batch.width() > positions.length && row < rows; row++) {
      batch.column(positions.length).add(block.line(row));
    }
    if (!unfit.isEmpty()) {
      dropUnfit(batch, batch.rows() - rows);
      unfit.stream().mapToObj(block::record).forEach(rejected);
    }
    block.clear();
    return rows - unfit.cardinality();
  }

  private void addConstants(int column, Vector out) {
    for (int row = 0; row < block.rows(); row++) {
      if (typer.parseConstant(column, out) != null) {
        reject(row, out);
      }
    }
  }

  private void addTexts(int column, Texts texts, Vector out) {
    for (int row = 0; row < texts.size; row++) {
      int start = row;
      row = endOfKept(typer.parser(column), texts, start);
      out.addAll(texts.bytes, texts.starts, texts.ends, start, row);
      if (row < texts.size) {
        addUnusual(column, texts, row, out);
      }
    }
  }

  private static int endOfKept(ValueParser parser, Texts texts, int from) {
    for (int row = from; row < texts.size; row++) {
      int start = texts.starts[row];
      int end = texts.ends[row];
      if (!RowTyper.isLiteral(texts.bytes, start, end) || !parser.keeps(texts.bytes, start, end)) {
        return row;
      }
    }
    return texts.size;
  }

  private void addNumbers(int column, Texts texts, Vector out) {
    int first = out.size();
    long[] values = out.extend(texts.size);
    typer.parser(column).parseUsual(texts, values, first);
    for (int row = nextUnusual(values, first, out.size());
        row < out.size();
        row = nextUnusual(values, row + 1, out.size())) {
      int from = texts.starts[row - first];
      int to = texts.ends[row - first];
      values[row] = parsed[column].get(texts.bytes, from, to);
      if (values[row] != ValueParser.UNUSUAL) {
        continue;
      }
      single.truncate(0);
      addUnusual(column, texts, row - first, single);
      if (single.isNull(0)) {
        out.setNull(row);
      } else {
        values[row] = single.number(0);
        parsed[column].put(texts.bytes, from, to, values[row]);
      }
    }
  }

  private static int nextUnusual(long[] values, int from, int to) {
    int row = from;
    while (row < to && values[row] != ValueParser.UNUSUAL) {
      row++;
    }
    return row;
  }

  private void addUnusual(int column, Texts texts, int row, Vector out) {
    byte kind = block.kind(row, positions[column]);
    if (typer.parseText(column, texts.bytes, texts.starts[row], texts.ends[row], kind, out)
        != null) {
      reject(row, out);
    }
  }

  /** The NULL keeps the columns in step, until the row is dropped. */
  private void reject(int row, Vector out) {
    unfit.set(row);
    out.addNull();
  }

  private void dropUnfit(Batch batch, int first) {
    for (int column = 0; column < batch.width(); column++) {
      Vector out = batch.column(column);
      Vector all = new Vector(schema.apply(column).dataType());
      all.addAll(out, first, out.size());
      out.truncate(first);
      for (int from = unfit.nextClearBit(0); from < all.size(); ) {
        int next = unfit.nextSetBit(from);
        int to = next < 0 ? all.size() : next;
        out.addAll(all, from, to);
        from = unfit.nextClearBit(to);
      }
    }
  }
}
