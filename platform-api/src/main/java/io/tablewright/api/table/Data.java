package io.tablewright.api.table;

import com.google.auto.value.AutoValue;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Statistics;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Typed rows, to be read or written. */
public interface Data {
  /** The columns. Where it can, an implementation answers without starting Spark. */
  StructType schema() throws IOException;

  /**
   * The rows, with the columns of {@link #schema}, on the engine's session. Callers may scan them
   * several times. On a cluster that happens on executors, which see none of the driver's files.
   */
  Dataset<Row> dataset() throws IOException;

  /**
   * A way to read some columns of {@link #schema} without Spark, in the order given. It is
   * optional, and must give the same rows as {@link #dataset}.
   */
  default Optional<Scan> scan(StructType columns) throws IOException {
    return Optional.empty();
  }

  /** The number of rows, where it is known exactly without reading them. */
  default OptionalLong rowCount() throws IOException {
    return OptionalLong.empty();
  }

  /** Which state of the table these rows are, for a report, such as "version 7". Never a secret. */
  default Optional<String> origin() throws IOException {
    return Optional.empty();
  }

  /**
   * The statistics of those of the columns that have exact ones, by name. A bound that was cut
   * short, leaves out NaN or may belong to a deleted row is not exact.
   */
  default Map<String, Statistics> statistics(StructType columns) throws IOException {
    return Map.of();
  }

  /** How the rows of both divide, where it is known without reading them that they share some. */
  default Optional<Overlap> overlap(Data other) throws IOException {
    return Optional.empty();
  }

  static Data of(Dataset<Row> rows) {
    return new Data() {
      @Override
      public StructType schema() {
        return rows.schema();
      }

      @Override
      public Dataset<Row> dataset() {
        return rows;
      }
    };
  }

  /** The rows of two tables in three parts. Rows may be equal without being shared. */
  @AutoValue
  abstract class Overlap {
    /** The rows of this data that are not shared. */
    public abstract Data own();

    /** The rows of the other data that are not shared. */
    public abstract Data others();

    /** Rows that both have, in this data's schema, alike in every column that both have. */
    public abstract Data shared();

    public static Overlap of(Data own, Data others, Data shared) {
      return new AutoValue_Data_Overlap(own, others, shared);
    }
  }
}
