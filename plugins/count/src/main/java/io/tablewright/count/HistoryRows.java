package io.tablewright.count;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.column.VectorValues;
import java.io.IOException;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads a history, row by row. */
@SuppressWarnings("EnumOrdinal") // The columns are read in the order of the fields.
final class HistoryRows {
  /** The columns that are read. Dates come as days and times as microseconds, from 1970. */
  enum Field {
    KIND,
    REFERENCE,
    TABLE_ID,
    VERSION,
    STAT_DATE,
    ROW_COUNT,
    STATUS,
    DETAIL,
    OPERATION,
    COMMITTED_AT,
    MODIFIED_AT,
    COUNTED_AT,
    FORMAT_VERSION
  }

  /** Makes something of some of the rows, in any JVM. */
  interface Reader<R> extends Serializable {
    R read(Cursor rows) throws IOException;
  }

  private final String name;
  private final Data data;
  private final Engine engine;

  HistoryRows(String name, Data data, Engine engine) {
    this.name = name;
    this.data = data;
    this.engine = engine;
  }

  /** What {@code reader} makes of each piece of the rows. */
  <R> List<R> read(Reader<R> reader) throws IOException {
    StructField[] fields =
        Stream.of(Field.values())
            .map(field -> History.SCHEMA.apply(CountRows.word(field)))
            .toArray(StructField[]::new);
    String history = name;
    return Batches.of(engine, data, new StructType(fields))
        .map(
            "Reading the history",
            (split, rows, storage) -> reader.read(new Cursor(history, rows)));
  }

  /** One row at a time. Only the values that are asked for are decoded. */
  static final class Cursor {
    private final String history;
    private final BatchReader batches;
    private int rows;
    private int row;

    private Cursor(String history, BatchReader batches) {
      this.history = history;
      this.batches = batches;
    }

    @Nullable String text(Field field) throws IOException {
      return (String) VectorValues.get(batches.column(field.ordinal()), row, DataTypes.StringType);
    }

    @Nullable Long number(Field field) throws IOException {
      Vector column = batches.column(field.ordinal());
      return column.isNull(row) ? null : Long.valueOf(column.number(row));
    }

    @Nullable Instant time(Field field) throws IOException {
      return (Instant)
          VectorValues.get(batches.column(field.ordinal()), row, DataTypes.TimestampType);
    }

    boolean next() throws IOException {
      if (++row >= rows) {
        rows = batches.next();
        row = 0;
      }
      boolean more = rows > 0;
      if (more && requiredNumber(Field.FORMAT_VERSION) > History.FORMAT_VERSION) {
        throw TablewrightException.invalid(
            history, "a later Tablewright wrote this history", "Upgrade to use it");
      }
      return more;
    }

    boolean is(Field field, String text) throws IOException {
      return text.equals(text(field));
    }

    String reference() throws IOException {
      return required(text(Field.REFERENCE), Field.REFERENCE);
    }

    long requiredNumber(Field field) throws IOException {
      return required(number(field), field);
    }

    /** Null for a table without history. */
    @Nullable Long version() throws IOException {
      String version = required(text(Field.VERSION), Field.VERSION);
      return version.equals("current") ? null : Long.valueOf(version);
    }

    private <T> T required(@Nullable T value, Field field) {
      if (value == null) {
        throw TablewrightException.invalid(
            history,
            "a row has no " + CountRows.word(field),
            "Delete the rows that count did not write");
      }
      return value;
    }
  }
}
