package io.tablewright.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.testing.Shell;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows that are scanned without Spark, in pieces of a few. Its first rows may be shared. */
record MemoryData(StructType schema, List<Row> rows, int shared) implements Data {
  private static final int PIECE_ROWS = 17;

  @Override
  public Dataset<Row> dataset() {
    return Shell.spark().createDataFrame(rows, schema);
  }

  @Override
  public Optional<Overlap> overlap(Data other) {
    return shared == 0
        ? Optional.empty()
        : Optional.of(
            Overlap.of(
                after(shared),
                ((MemoryData) other).after(shared),
                new MemoryData(schema, rows.subList(0, shared), 0)));
  }

  private Data after(int skipped) {
    return new MemoryData(schema, rows.subList(skipped, rows.size()), 0);
  }

  @Override
  public Optional<Scan> scan(StructType columns) {
    return Optional.of(
        new Scan() {
          @Override
          public OptionalLong rows() {
            return OptionalLong.of(rows.size());
          }

          @Override
          public List<Split> splits() {
            List<Split> splits = new ArrayList<>();
            for (int from = 0; from < rows.size(); from += PIECE_ROWS) {
              int to = Math.min(rows.size(), from + PIECE_ROWS);
              splits.add(new Piece(schema, columns, new ArrayList<>(rows.subList(from, to))));
            }
            return splits;
          }
        });
  }

  /** It claims to be large, so that a few rows already make several partitions. */
  private record Piece(StructType schema, StructType columns, List<Row> rows) implements Split {
    @Override
    public BatchReader open(Storage storage) {
      return batches(schema, columns, rows);
    }

    @Override
    public long bytes() {
      return 200_000L * rows.size();
    }
  }

  /** One batch, in which a row that was not asked for is NULL. */
  private static BatchReader batches(StructType schema, StructType columns, List<Row> piece) {
    Iterator<Integer> sizes = List.of(piece.size()).iterator();
    return new BatchReader() {
      @Override
      public int next() {
        return sizes.hasNext() ? sizes.next() : 0;
      }

      @Override
      public Vector column(int index) {
        return column(index, BitSet.valueOf(new long[] {-1}));
      }

      @Override
      public Vector column(int index, BitSet wanted) {
        StructField field = columns.apply(index);
        Vector column = new Vector(field.dataType());
        for (int row = 0; row < piece.size(); row++) {
          Object value = piece.get(row).get(schema.fieldIndex(field.name()));
          add(wanted.get(row) ? value : null, field.dataType(), column);
        }
        return column;
      }
    };
  }

  private static void add(Object value, DataType type, Vector column) {
    if (value == null) {
      column.addNull();
    } else if (value instanceof byte[] bytes) {
      column.add(bytes, 0, bytes.length);
    } else if (value instanceof String text) {
      add(text.getBytes(UTF_8), type, column);
    } else if (value instanceof BigDecimal decimal) {
      BigInteger unscaled = decimal.setScale(((DecimalType) type).scale()).unscaledValue();
      add(Vector.isBytes(type) ? unscaled.toByteArray() : unscaled, type, column);
    } else if (value instanceof Boolean truth) {
      column.add(truth ? 1 : 0);
    } else if (value instanceof Float number) {
      column.add(Float.floatToRawIntBits(number));
    } else if (value instanceof Double number) {
      column.add(Double.doubleToRawLongBits(number));
    } else if (value instanceof LocalDate day) {
      column.add(day.toEpochDay());
    } else if (value instanceof Number number) {
      column.add(number.longValue());
    } else {
      Instant time = (Instant) Types.meaning(value);
      column.add(time.getEpochSecond() * 1_000_000 + time.getNano() / 1000);
    }
  }
}
