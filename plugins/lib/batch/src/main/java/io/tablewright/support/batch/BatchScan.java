package io.tablewright.support.batch;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.connector.read.Statistics;
import org.apache.spark.sql.connector.read.SupportsReportStatistics;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Spark's scan of some splits. */
final class BatchScan
    implements SupportsReportStatistics,
        org.apache.spark.sql.connector.read.Batch,
        PartitionReaderFactory {
  private static final long serialVersionUID = 1;

  private final StructType schema;

  /** They travel with the factory, as only there does Spark connect the accumulators in them. */
  private final List<Split> splits;

  private final Storage storage;

  BatchScan(StructType schema, List<Split> splits, Storage storage) {
    this.schema = schema;
    this.splits = List.copyOf(splits);
    this.storage = storage;
  }

  @Override
  public StructType readSchema() {
    return schema;
  }

  @Override
  public org.apache.spark.sql.connector.read.Batch toBatch() {
    return this;
  }

  @Override
  public Statistics estimateStatistics() {
    return new Statistics() {
      @Override
      public OptionalLong sizeInBytes() {
        return OptionalLong.of(splits.stream().mapToLong(Split::bytes).sum());
      }

      @Override
      public OptionalLong numRows() {
        return OptionalLong.empty();
      }
    };
  }

  @Override
  public InputPartition[] planInputPartitions() {
    return IntStream.range(0, splits.size()).mapToObj(Position::new).toArray(InputPartition[]::new);
  }

  @Override
  public PartitionReaderFactory createReaderFactory() {
    return this;
  }

  @Override
  public boolean supportColumnarReads(InputPartition partition) {
    return Vector.holdsAll(schema);
  }

  @Override
  public PartitionReader<InternalRow> createReader(InputPartition partition) {
    BatchReader batches = open(partition);
    Iterator<InternalRow> rows = new SparkBatches.InternalRows(batches, schema);
    return new PartitionReader<>() {
      private @Nullable InternalRow row;

      @Override
      public boolean next() {
        row = rows.hasNext() ? rows.next() : null;
        return row != null;
      }

      @Override
      public InternalRow get() {
        return requireNonNull(row);
      }

      @Override
      public void close() throws IOException {
        batches.close();
      }
    };
  }

  @Override
  public PartitionReader<ColumnarBatch> createColumnarReader(InputPartition partition) {
    return new Reader(schema, open(partition));
  }

  private BatchReader open(InputPartition partition) {
    try {
      return splits.get(((Position) partition).index).open(storage);
    } catch (IOException unopened) {
      throw new UncheckedIOException(unopened);
    }
  }

  private static final class Position implements InputPartition {
    private static final long serialVersionUID = 1;

    private final int index;

    Position(int index) {
      this.index = index;
    }
  }

  private static final class Reader implements PartitionReader<ColumnarBatch> {
    private final StructField[] fields;
    private final BatchReader batches;
    private int rows;

    Reader(StructType schema, BatchReader batches) {
      this.fields = schema.fields();
      this.batches = batches;
    }

    @Override
    public boolean next() throws IOException {
      rows = batches.next();
      return rows > 0;
    }

    @Override
    public ColumnarBatch get() {
      ColumnVector[] columns = new ColumnVector[fields.length];
      try {
        for (int i = 0; i < columns.length; i++) {
          columns[i] = new SparkVector(fields[i].dataType(), batches.column(i));
        }
      } catch (IOException unread) {
        throw new UncheckedIOException(unread);
      }
      return new ColumnarBatch(columns, rows);
    }

    @Override
    public void close() throws IOException {
      batches.close();
    }
  }
}
