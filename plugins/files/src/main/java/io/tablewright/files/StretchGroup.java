package io.tablewright.files;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Reject;
import io.tablewright.files.source.Cells;
import io.tablewright.support.batch.BatchFiller;
import io.tablewright.support.text.RejectCounter;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Some splits, which one thread or task reads one after another. */
final class StretchGroup implements Serializable {
  private static final long serialVersionUID = 1;

  /** What a reading gives. */
  enum Product {
    ROWS,
    ROWS_OR_FAIL,
    REJECTS
  }

  private final StructType schema;
  private final List<Stretch> splits;

  StretchGroup(StructType schema, List<Stretch> splits) {
    this.schema = schema;
    this.splits = splits;
  }

  long bytes() {
    return splits.stream().mapToLong(Stretch::bytes).sum();
  }

  /** A reading, which hands its account to {@code done} if it gets to the end. */
  BatchReader open(Product product, Storage storage, Consumer<ReadReport> done) {
    return new Pass(product, storage, done);
  }

  private final class Pass extends BatchFiller {
    private final Product product;
    private final Storage storage;
    private final Consumer<ReadReport> done;
    private final RejectCounter ledger = new RejectCounter();
    private final ReadReport account = new ReadReport();

    /** Takes the rows that fit, where only the rejects are wanted. */
    private final Batch unwanted = new Batch(schema);

    private int current;
    private @Nullable Body reader;
    private @Nullable RowTyper typer;

    Pass(Product product, Storage storage, Consumer<ReadReport> done) {
      super(product == Product.REJECTS ? RejectCounter.REJECTS : schema);
      this.product = product;
      this.storage = storage;
      this.done = done;
    }

    @Override
    protected void fill(Batch out) throws IOException {
      while (current < splits.size() && !out.isFull()) {
        Stretch split = splits.get(current);
        if (reader == null || typer == null) {
          typer = new RowTyper(split.layout(), storage, account.currencies);
          reader = new Body(split.layout().header(), split.source(), split.isLast(), storage);
        }
        if (!readSome(reader, typer, out)) {
          account.add(reader.account());
          close();
          split.source().file().requireUnchanged(storage);
          if (++current == splits.size()) {
            account.add(ledger.tally());
            done.accept(account);
          }
        }
      }
    }

    /** Reads few enough records that a batch cannot grow much. Returns false at the split's end. */
    private boolean readSome(Body records, RowTyper rowTyper, Batch out) throws IOException {
      Batch rows = product == Product.REJECTS ? unwanted : out;
      for (int bytes = 0; bytes < 1 << 15; ) {
        Cells cells = records.next();
        if (cells == null) {
          return false;
        }

        bytes +=
            1
                + cells.size()
                + (cells.size() == 0 ? 0 : Math.abs(cells.end(cells.size() - 1) - cells.start(0)));
        List<Reject> rejects = rowTyper.add(cells, records, rows);
        ledger.add(rejects);
        if (product == Product.REJECTS) {
          rows.truncate(0);
          rejects.forEach(reject -> RejectCounter.addTo(out, reject, records.raw()));
        } else if (product == Product.ROWS_OR_FAIL && !rejects.isEmpty()) {
          throw Header.unreadable(ledger.tally().firstRejects().get(0).toString());
        }
      }
      return true;
    }

    @Override
    public void close() throws IOException {
      if (reader != null) {
        reader.close();
        reader = null;
      }
    }
  }
}
