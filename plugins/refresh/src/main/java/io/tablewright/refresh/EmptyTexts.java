package io.tablewright.refresh;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.TransformedData;
import java.io.IOException;
import java.util.BitSet;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that cannot hold NULL, in which a file's empty cell is the empty text. */
final class EmptyTexts {
  private EmptyTexts() {}

  static boolean standForNull(StructField field) {
    return field.metadata().contains(Claim.EMPTY_FOR_NULL);
  }

  /** Rows that have a table's columns, with the empty text for NULL in those. */
  static Data fill(Engine engine, Data rows, StructType table) throws IOException {
    return Stream.of(table.fields()).noneMatch(EmptyTexts::standForNull)
        ? rows
        : new TransformedData<Long>(
            engine, rows, rows.schema(), (input, done) -> filled(input, table));
  }

  private static BatchReader filled(BatchReader input, StructType table) {
    Batch filled = new Batch(table);
    return new Projection(input, table.size()) {
      @Override
      public Vector column(int index) throws IOException {
        Vector given = input.column(index);
        if (!standForNull(table.apply(index)) || !given.isOfBytes()) {
          return given;
        }
        Vector texts = filled.column(index);
        texts.truncate(0);
        for (int row = 0; row < given.size(); row++) {
          texts.add(given.bytes(), given.start(row), given.end(row));
        }
        return texts;
      }

      @Override
      public Vector column(int index, BitSet rows) throws IOException {
        return column(index);
      }
    };
  }
}
