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
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** How many rows break a rule, and the first of them. */
public final class FailingRows implements Serializable {
  private static final long serialVersionUID = 1;

  public static final int SAMPLES = 10;

  private final List<Row> first = new ArrayList<>();
  private long count;
  private long rowsRead;

  /** A rule for single rows. It travels to wherever they are read. */
  public interface Rule extends Serializable {
    /** The columns that samples have. */
    StructType shown();

    /** Readies the rule for batches that have these columns. One thread uses the result. */
    Finder finder(StructType scanned);
  }

  /** Sets the bits of the rows of a batch that break a rule. */
  @FunctionalInterface
  public interface Finder {
    void find(BatchReader batch, int rows, BitSet failing) throws IOException;
  }

  private FailingRows() {}

  /**
   * Reads rows once for all of their {@linkplain Conditions#mark marks}, which are their last
   * columns. Other columns are decoded only for the samples.
   */
  public static List<FailingRows> of(Engine engine, Data marked, int marks) throws IOException {
    StructType all = marked.schema();
    StructType columns = new StructType(Arrays.copyOf(all.fields(), all.size() - marks));
    List<Rule> rules =
        Stream.of(all.fieldNames())
            .skip(columns.size())
            .map(mark -> unmarked(mark, columns))
            .collect(toList());
    return of(engine, marked, all, rules);
  }

  /** Reads some columns once for all the rules, which look at no others. */
  public static List<FailingRows> of(Engine engine, Data data, StructType columns, List<Rule> rules)
      throws IOException {
    List<FailingRows> total = none(rules.size());
    for (List<FailingRows> part :
        Batches.of(engine, data, columns)
            .map("Checking", (split, rows, storage) -> find(rows, columns, rules))) {
      for (int i = 0; i < rules.size(); i++) {
        FailingRows sum = total.get(i);
        sum.count += part.get(i).count;
        sum.rowsRead += part.get(i).rowsRead;
        part.get(i).first.stream().limit(SAMPLES - sum.first.size()).forEach(sum.first::add);
      }
    }
    return total;
  }

  /** The rule that a {@linkplain Conditions#mark mark} is true. */
  public static Rule unmarked(String mark, StructType shown) {
    return new Rule() {
      private static final long serialVersionUID = 1;

      @Override
      public StructType shown() {
        return shown;
      }

      @Override
      public Finder finder(StructType scanned) {
        int position = scanned.fieldIndex(mark);
        return (batch, rows, failing) -> {
          Vector holds = batch.column(position);
          for (int row = 0; row < rows; row++) {
            if (holds.number(row) == 0) {
              failing.set(row);
            }
          }
        };
      }
    };
  }

  private static List<FailingRows> none(int rules) {
    return Stream.generate(FailingRows::new).limit(rules).collect(toList());
  }

  private static List<FailingRows> find(BatchReader batch, StructType columns, List<Rule> rules)
      throws IOException {
    List<FailingRows> found = none(rules.size());
    List<Finder> finders = rules.stream().map(rule -> rule.finder(columns)).collect(toList());
    BitSet failing = new BitSet();
    for (int rows = batch.next(); rows > 0; rows = batch.next()) {
      for (int i = 0; i < rules.size(); i++) {
        failing.clear();
        finders.get(i).find(batch, rows, failing);
        found.get(i).rowsRead += rows;
        found.get(i).add(failing, batch, columns, rules.get(i).shown());
      }
    }
    return found;
  }

  private void add(BitSet failing, BatchReader batch, StructType columns, StructType shown)
      throws IOException {
    count += failing.cardinality();
    for (int row = failing.nextSetBit(0);
        row >= 0 && first.size() < SAMPLES;
        row = failing.nextSetBit(row + 1)) {
      BatchReader sample = new Projection(batch, Projection.positions(shown, columns));
      first.add(Excerpts.of(SparkValues.row(sample, shown, row)));
    }
  }

  public long count() {
    return count;
  }

  /** How many rows were looked at. */
  public long rowsRead() {
    return rowsRead;
  }

  /** Up to ten, with long values shortened. */
  public List<Row> first() {
    return first;
  }
}
