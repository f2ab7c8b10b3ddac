package io.tablewright.support.batch;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.SparkValues;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** How many rows fail a condition, and the first of them. */
public final class FailingRows implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int SAMPLES = 10;

  private final List<Row> first = new ArrayList<>();
  private long count;

  private FailingRows() {}

  /**
   * Reads rows once for all of their {@linkplain Conditions#mark marks}, which are their last
   * columns. Other columns are decoded only for the samples.
   */
  public static List<FailingRows> of(Engine engine, Data marked, int marks) throws IOException {
    StructType all = marked.schema();
    StructType columns = new StructType(Arrays.copyOf(all.fields(), all.size() - marks));
    List<FailingRows> total = none(marks);
    for (List<FailingRows> part :
        Batches.of(engine, marked)
            .map("Checking", (split, rows, storage) -> find(rows, columns, marks))) {
      for (int i = 0; i < marks; i++) {
        FailingRows sum = total.get(i);
        sum.count += part.get(i).count;
        part.get(i).first.stream().limit(SAMPLES - sum.first.size()).forEach(sum.first::add);
      }
    }
    return total;
  }

  private static List<FailingRows> none(int marks) {
    return Stream.generate(FailingRows::new).limit(marks).collect(toList());
  }

  private static List<FailingRows> find(BatchReader batch, StructType columns, int marks)
      throws IOException {
    List<FailingRows> found = none(marks);
    for (int rows = batch.next(); rows > 0; rows = batch.next()) {
      for (int i = 0; i < marks; i++) {
        Vector holds = batch.column(columns.size() + i);
        FailingRows offenders = found.get(i);
        for (int row = 0; row < rows; row++) {
          if (holds.number(row) == 0 && offenders.count++ < SAMPLES) {
            offenders.first.add(Excerpts.of(SparkValues.row(batch, columns, row)));
          }
        }
      }
    }
    return found;
  }

  public long count() {
    return count;
  }

  /** Up to ten, with long values shortened. */
  public List<Row> first() {
    return first;
  }
}
