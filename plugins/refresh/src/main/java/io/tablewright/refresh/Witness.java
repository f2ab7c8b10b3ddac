package io.tablewright.refresh;
import io.tablewright.api.batch.BatchReader;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.workspace.StagedParquet;
import org.apache.spark.sql.types.StructField;
import io.tablewright.support.batch.Transformed;
import static java.util.stream.Collectors.toList;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.diff.value.Cells;
import io.tablewright.diff.value.Codec;
import io.tablewright.diff.value.Codecs;
import io.tablewright.diff.value.Hashes;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructType;

/**
 * Sums a hash of each row on its way into staging, to tell whether the staged files give the same
 * rows back. The source is not read again for that, so it may well be changing.
 */
final class Witness {
  private final Engine engine;
  private final Transformed<Long> rows;

  Witness(Data source, Engine engine) throws IOException {
    StructType schema = source.schema();
    this.engine = engine;
    this.rows =
        new Transformed<>(engine, source, schema, (input, done) -> new Summing(input, schema, done));
  }

  /** The source's rows, to be staged. */
  Data rows() {
    return rows;
  }

  /** Targets that stage anything but Parquet files compare for themselves, as they load. */
  boolean confirms(Data staged) throws IOException {
    return !(staged instanceof StagedParquet) || sum() == checksum(staged, engine);
  }

  /** Reads the rows for a sum of their hashes, to compare with another reading of the same. */
  static long checksum(Data data, Engine engine) throws IOException {
    return new Witness(data, engine).sum();
  }

  private long sum() throws IOException {
    return rows.findings().stream().mapToLong(Long::longValue).sum();
  }

  private static final class Summing extends Projection {
    private final StructField[] fields;
    private final List<Codec> codecs;
    private final Consumer<Long> done;
    private final Hashes hashes = new Hashes(1);
    private long total;

    Summing(BatchReader input, StructType schema, Consumer<Long> done) {
      super(input, IntStream.range(0, schema.size()).toArray());
      Codecs any = Codecs.forLeft(ZoneOffset.UTC);
      this.fields = schema.fields();
      this.codecs =
          Stream.of(fields)
              .map(field -> any.of(field.dataType(), field.dataType()).orElseThrow())
              .collect(toList());
      this.done = done;
    }

    @Override
    public int next() throws IOException {
      int count = super.next();
      if (count == 0) {
        done.accept(total);
        return 0;
      }
      hashes.reset(count);
      for (int index = 0; index < fields.length; index++) {
        codecs.get(index).hash(Cells.of(column(index), fields[index].dataType()), hashes);
      }
      for (int row = 0; row < count; row++) {
        total += hashes.high(row);
      }
      return count;
    }
  }
}
