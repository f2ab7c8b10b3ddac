package io.tablewright.support.batch;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Sessions;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.FileSourceScanExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;

/**
 * Reads a Dataset in batches. A plain scan of columnar files hands over its own batches, and any
 * other plan its internal rows.
 */
final class SparkBatches {
  /** About how much larger rows are than their compressed files. */
  private static final int COMPRESSION = 4;

  private final QueryExecution query;
  private final StructType columns;

  SparkBatches(Dataset<Row> rows, StructType columns) {
    boolean isAll = Arrays.equals(rows.columns(), columns.fieldNames());
    this.query = (isAll ? rows : rows.select(Schemas.columns(columns))).queryExecution();
    this.columns = columns;
  }

  /** The size of the rows that are read, or nothing if they come from anywhere but files. */
  OptionalLong fileBytes() {
    long bytes = 0;
    Seq<SparkPlan> leaves = query.sparkPlan().collectLeaves();
    for (int i = 0; i < leaves.size(); i++) {
      if (!(leaves.apply(i) instanceof FileSourceScanExec)) {
        return OptionalLong.empty();
      }
      bytes += ((FileSourceScanExec) leaves.apply(i)).relation().sizeInBytes();
    }
    return OptionalLong.of(COMPRESSION * bytes);
  }

  JavaRDD<BatchReader> readers() {
    StructType schema = columns;
    SparkPlan plan = query.sparkPlan();
    SparkPlan source = plan instanceof ProjectExec ? ((ProjectExec) plan).child() : plan;
    Seq<Attribute> wanted = plan.output();
    Seq<Attribute> offered = source.output();
    int[] positions =
        IntStream.range(0, schema.size()).map(i -> offered.indexOf(wanted.apply(i))).toArray();
    if (source instanceof FileSourceScanExec
        && source.supportsColumnar()
        && source.subqueries().isEmpty()
        && Vector.holdsAll(schema)
        && IntStream.of(positions).allMatch(position -> position >= 0)) {
      return source
          .executeColumnar()
          .toJavaRDD()
          .mapPartitions(
              all -> List.<BatchReader>of(new OfColumns(all, schema, positions)).iterator());
    }
    return query
        .toRdd()
        .toJavaRDD()
        .mapPartitions(rows -> List.<BatchReader>of(new OfRows(rows, schema)).iterator());
  }

  /** Makes a Dataset from batches. */
  static Dataset<Row> dataset(SparkSession spark, JavaRDD<BatchReader> readers, StructType schema) {
    JavaRDD<InternalRow> rows = readers.flatMap(reader -> new InternalRows(reader, schema));
    // Internal to Spark, and in Spark 4 on a subclass.
    try {
      Method create =
          spark
              .getClass()
              .getMethod("internalCreateDataFrame", RDD.class, StructType.class, boolean.class);
      return ((Dataset<?>) create.invoke(spark, rows.rdd(), schema, false)).toDF();
    } catch (ReflectiveOperationException missing) {
      throw Sessions.notClassic(spark).causedBy(missing);
    }
  }

  private static final class OfRows implements BatchReader {
    private final Iterator<InternalRow> rows;
    private final SparkValues[] values;
    private final Batch batch;

    OfRows(Iterator<InternalRow> rows, StructType schema) {
      this.rows = rows;
      this.values = SparkValues.of(schema);
      this.batch = new Batch(schema);
    }

    @Override
    public int next() {
      batch.truncate(0);
      int count = 0;
      for (;
          count < Batch.FULL_ROWS && batch.bytes() < Batch.FULL_BYTES && rows.hasNext();
          count++) {
        InternalRow row = rows.next();
        for (int i = 0; i < values.length; i++) {
          values[i].add(row, i, batch.column(i));
        }
      }
      return count;
    }

    @Override
    public Vector column(int index) {
      return batch.column(index);
    }
  }

  private static final class OfColumns implements BatchReader {
    private final Iterator<ColumnarBatch> batches;
    private final SparkValues[] values;
    private final int[] positions;
    private final Batch batch;
    private @Nullable ColumnarBatch current;

    OfColumns(Iterator<ColumnarBatch> batches, StructType schema, int[] positions) {
      this.batches = batches;
      this.values = SparkValues.of(schema);
      this.positions = positions;
      this.batch = new Batch(schema);
    }

    @Override
    public int next() {
      batch.truncate(0);
      while (batches.hasNext()) {
        current = batches.next();
        if (current.numRows() > 0) {
          return current.numRows();
        }
      }
      return 0;
    }

    @Override
    public Vector column(int index) {
      Vector column = batch.column(index);
      int rows = requireNonNull(current).numRows();
      ColumnarArray from = new ColumnarArray(current.column(positions[index]), 0, rows);
      for (int row = column.size(); row < rows; row++) {
        values[index].add(from, row, column);
      }
      return column;
    }
  }

  /** The rows of a reader, each valid until the next. */
  static final class InternalRows implements Iterator<InternalRow> {
    private final BatchReader reader;
    private final SparkValues[] values;
    private int rows;
    private int row;

    InternalRows(BatchReader reader, StructType schema) {
      this.reader = reader;
      this.values = SparkValues.of(schema);
    }

    @Override
    public boolean hasNext() {
      try {
        if (row == rows) {
          rows = reader.next();
          row = 0;
        }
        return rows > 0;
      } catch (IOException unread) {
        throw new UncheckedIOException(unread);
      }
    }

    @Override
    public InternalRow next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      @Nullable Object[] fields = new Object[values.length];
      try {
        for (int i = 0; i < fields.length; i++) {
          fields[i] = values[i].get(reader.column(i), row);
        }
      } catch (IOException unread) {
        throw new UncheckedIOException(unread);
      }
      row++;
      return new GenericInternalRow(fields);
    }
  }
}
