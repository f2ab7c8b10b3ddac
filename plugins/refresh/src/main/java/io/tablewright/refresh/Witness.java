package io.tablewright.refresh;

import static java.util.stream.Collectors.toList;
import static org.apache.spark.sql.functions.udf;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchData;
import io.tablewright.api.batch.ColumnarData;
import io.tablewright.api.batch.ColumnarData.Scan;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.diff.Comparison;
import io.tablewright.diff.value.Cells;
import io.tablewright.diff.value.Codec;
import io.tablewright.diff.value.Codecs;
import io.tablewright.diff.value.Hashes;
import io.tablewright.support.Fingerprint;
import io.tablewright.support.scan.ParquetScan;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Sums a hash of each row on its way into staging, to tell whether the staged files give the same
 * rows back. As a rule the source is not read again, so it may well be changing.
 */
final class Witness {
  private final Data source;
  private final Engine engine;
  private final Optional<BatchData> batches;
  private @Nullable Long batchSum;
  private @Nullable Tap tap;

  Witness(Data source, Engine engine) throws IOException {
    this.engine = engine;
    this.source = source;
    this.batches = ParquetScan.batchesOf(source);
  }

  /** The source's rows, to be staged. */
  Data rows() {
    return batches.isPresent() ? new WatchedBatches(batches.get()) : new Watched();
  }

  /** Targets that stage anything but columnar files compare for themselves, as they load. */
  boolean confirms(Data staged, long rows) throws IOException {
    if (!(staged instanceof ColumnarData)) {
      return true;
    }
    StructType schema = source.schema();
    Optional<Scan> scan = ((ColumnarData) staged).scan(schema);
    if (batchSum != null && scan.isPresent()) {
      return batchSum == sum(scan.get(), schema);
    }
    if (tap != null && tap.rows.sum() == rows) {
      Tap back = new Tap(staged.dataset());
      back.dataset.count();
      return back.hashes.sum() == tap.hashes.sum();
    }
    // The rows took a way that was not watched, or took it twice.
    return Comparison.sameRows(engine, source, staged);
  }

  /** Reads the rows for a sum of their hashes, to compare with another reading of the same. */
  static long checksum(Data data) throws IOException {
    Optional<BatchData> batches = ParquetScan.batchesOf(data);
    if (batches.isEmpty()) {
      Tap tap = new Tap(data.dataset());
      tap.dataset.count();
      return tap.hashes.sum();
    }
    StructType schema = data.schema();
    BatchData.BatchWork<Long> work =
        (piece, rows, storage) -> {
          Sum sum = new Sum(schema);
          for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            sum.add(batch.rows(), batch::column);
          }
          return sum.total;
        };
    return batches.get().map("Reading the source", work).stream().mapToLong(Long::longValue).sum();
  }

  private static long sum(Scan scan, StructType schema) throws IOException {
    List<Long> sums =
        scan.map(
            "Reading back",
            lazy -> {
              Sum sum = new Sum(schema);
              for (int rows = lazy.next(); rows > 0; rows = lazy.next()) {
                sum.add(rows, lazy::column);
              }
              return sum.total;
            });
    return sums.stream().mapToLong(Long::longValue).sum();
  }

  private class Watched implements Data {
    @Override
    public StructType schema() throws IOException {
      return source.schema();
    }

    @Override
    public Dataset<Row> dataset() throws IOException {
      tap = new Tap(source.dataset());
      return tap.dataset;
    }
  }

  private final class WatchedBatches extends Watched implements BatchData {
    private final BatchData data;

    WatchedBatches(BatchData data) {
      this.data = data;
    }

    @Override
    public <R> List<R> map(String label, BatchWork<R> work) throws IOException {
      List<Map.Entry<R, Long>> done = data.map(label, summing(schema(), work));
      batchSum = done.stream().mapToLong(Map.Entry::getValue).sum();
      return done.stream().map(Map.Entry::getKey).collect(toList());
    }
  }

  private static <R> BatchData.BatchWork<Map.Entry<R, Long>> summing(
      StructType schema, BatchData.BatchWork<R> work) {
    return (piece, batches, storage) -> {
      Sum sum = new Sum(schema);
      BatchData.Batches watched =
          () -> {
            Batch batch = batches.next();
            if (batch != null) {
              sum.add(batch.rows(), batch::column);
            }
            return batch;
          };
      R result = work.run(piece, watched, storage);
      return new SimpleImmutableEntry<>(result, sum.total);
    };
  }

  /** Of batches. */
  private static final class Sum {
    private final List<Codec> codecs;
    private final Hashes hashes = new Hashes(1);
    private long total;

    Sum(StructType schema) {
      Codecs any = Codecs.forLeft(ZoneOffset.UTC);
      codecs =
          Stream.of(schema.fields())
              .map(field -> any.of(field.dataType(), field.dataType()).orElseThrow())
              .collect(toList());
    }

    void add(int rows, Storage.Lookup<Integer, Vector> columns) throws IOException {
      hashes.reset(rows);
      for (int index = 0; index < codecs.size(); index++) {
        codecs.get(index).hash(Cells.of(columns.apply(index)), hashes);
      }
      for (int row = 0; row < rows; row++) {
        total += hashes.high(row);
      }
    }
  }

  /** Of Spark's rows. Spark counts a task of an action's last stage once, however often it ran. */
  private static final class Tap {
    private final LongAccumulator rows;
    private final LongAccumulator hashes;
    private final Dataset<Row> dataset;

    Tap(Dataset<Row> source) {
      SparkContext spark = source.sparkSession().sparkContext();
      LongAccumulator count = spark.longAccumulator();
      LongAccumulator sum = spark.longAccumulator();
      UDF1<Long, Boolean> note =
          hash -> {
            count.add(1L);
            sum.add(hash);
            return true;
          };
      this.rows = count;
      this.hashes = sum;
      this.dataset =
          source.where(
              udf(note, DataTypes.BooleanType)
                  .asNondeterministic()
                  .apply(Fingerprint.rowHash(source.schema())));
    }
  }
}
