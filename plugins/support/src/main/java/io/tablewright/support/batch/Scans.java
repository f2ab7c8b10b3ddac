package io.tablewright.support.batch;
import java.util.ArrayList;
import io.tablewright.api.batch.BatchReader;
import java.io.IOException;
import java.util.List;
import java.util.OptionalLong;
import java.io.Serializable;
import io.tablewright.api.engine.Storage;
import org.apache.spark.sql.types.StructType;

import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Scan;

/** Makes scans from others. */
public final class Scans {
  private Scans() {}

  /** Some columns of a scan that gives {@code all}. */
  public static Scan project(Scan scan, StructType all, StructType columns) {
    int[] positions = Projection.positions(columns, all);
    return new Scan() {
      @Override
      public List<Split> splits() throws IOException {
        return wrap(scan, (number, input) -> new Projection(input, positions)).splits();
      }

      @Override
      public OptionalLong rows() {
        return scan.rows();
      }
    };
  }

  /** The scan whose readers have gone through an operator. */
  static Scan wrap(Scan scan, Wrapper wrapper) {
    return () -> {
      List<Split> wrapped = new ArrayList<>();
      for (Split split : scan.splits()) {
        wrapped.add(new Wrapped(split, wrapped.size(), wrapper));
      }
      return wrapped;
    };
  }

  /** Makes a reader from that of the split with a given number. */
  interface Wrapper extends Serializable {
    BatchReader wrap(int split, BatchReader input) throws IOException;
  }

  private static final class Wrapped implements Split {
    private static final long serialVersionUID = 1;

    private final Split input;
    private final int number;
    private final Wrapper wrapper;

    Wrapped(Split input, int number, Wrapper wrapper) {
      this.input = input;
      this.number = number;
      this.wrapper = wrapper;
    }

    @Override
    public BatchReader open(Storage storage) throws IOException {
      return wrapper.wrap(number, input.open(storage));
    }

    @Override
    public long bytes() {
      return input.bytes();
    }
  }
}
