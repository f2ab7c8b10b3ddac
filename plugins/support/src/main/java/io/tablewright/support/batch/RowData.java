package io.tablewright.support.batch;
import io.tablewright.api.batch.BatchReader;
import java.io.Closeable;
import io.tablewright.api.table.Data;
import java.util.Optional;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.task.Rows;
import io.tablewright.support.Sessions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows in this JVM's memory, as one split. */
public final class RowData implements Data {
  private final StructType schema;
  private final List<Row> rows = new ArrayList<>();
  private final Engine engine;

  /** For columns that vectors can {@linkplain Vector#holds hold}. */
  public RowData(Rows rows, Engine engine) {
    this.schema = rows.schema();
    rows.values().forEach(this.rows::add);
    this.engine = engine;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Dataset<Row> dataset() {
    SparkSession spark = Sessions.copyOf(engine.spark());
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    return spark.createDataFrame(rows, schema).coalesce(1);
  }

  @Override
  public Optional<Scan> scan(StructType columns) {
    StructType all = schema;
    List<Row> values = rows;
    Split split = storage -> reader(all, values.iterator(), () -> {});
    return Optional.of(Scans.project(() -> values.isEmpty() ? List.of() : List.of(split), all, columns));
  }

  /** Reads rows with values as {@link Values#get} gives them, and closes their source with itself. */
  public static BatchReader reader(StructType schema, Iterator<Row> rows, Closeable source) {
    StructField[] fields = schema.fields();
    return new BatchFiller(schema) {
      @Override
      protected void fill(Batch batch) {
        while (!batch.isFull() && rows.hasNext()) {
          Row row = rows.next();
          for (int index = 0; index < fields.length; index++) {
            Values.add(batch.column(index), row.get(index), fields[index].dataType());
          }
        }
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }
}
