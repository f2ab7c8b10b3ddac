package io.tablewright.support.format;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.parquet.read.SourceFile;
import java.io.IOException;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A stretch of a file, with its partition's values, and NULL in the columns that it lacks. */
final class StretchReader implements BatchReader {
  private final SourceFile file;
  private final BatchReader input;
  private final StructType columns;
  private final int[] positions;
  private final @Nullable Object[] values;
  private final Batch constants;
  private int rows;

  /** A call of a format's library. */
  interface Call<T> {
    T run() throws IOException;
  }

  StretchReader(
      SourceFile file, BatchReader input, StructType stored, StructType columns, ZoneId zone) {
    this.file = file;
    this.input = input;
    this.columns = columns;
    this.positions =
        Stream.of(columns.fieldNames())
            .mapToInt(name -> ColumnNames.indexOf(stored, name))
            .toArray();
    this.values =
        Stream.of(columns.fields())
            .map(
                column ->
                    ColumnNames.indexOf(stored, column.name()) < 0
                        ? file.partitionValue(column, zone)
                        : null)
            .toArray();
    this.constants = new Batch(columns);
  }

  /** Libraries report damage in many ways, and seldom name the file. */
  static <T> T explained(SourceFile file, Call<T> call) {
    try {
      return call.run();
    } catch (TablewrightException explained) {
      throw explained;
    } catch (IOException | RuntimeException failure) {
      throw TablewrightException.failed(
              Storage.display(file.path()),
              "it cannot be read: " + TablewrightException.describe(failure),
              "If it is damaged, get the file again")
          .causedBy(failure);
    }
  }

  @Override
  public int next() {
    rows = explained(file, input::next);
    return rows;
  }

  @Override
  public Vector column(int index) throws IOException {
    return positions[index] >= 0
        ? input.column(positions[index])
        : VectorValues.repeat(
            constants.column(index), values[index], columns.apply(index).dataType(), rows);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
