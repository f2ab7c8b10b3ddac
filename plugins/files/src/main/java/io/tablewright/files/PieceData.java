package io.tablewright.files;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.BatchSource;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.Mailbox;
import io.tablewright.support.batch.Scans;
import io.tablewright.support.text.Ledger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** What some pieces yield. Each piece that is read to its end leaves its account here. */
final class PieceData implements Data {
  private final StructType schema;
  private final List<Piece> pieces;
  private final List<Split> splits = new ArrayList<>();
  private final Engine engine;
  private final Mailbox<Account> accounts = new Mailbox<>();

  PieceData(StructType schema, List<Piece> pieces, Piece.Product product, Engine engine) {
    this.schema = schema;
    this.pieces = pieces;
    this.engine = engine;
    pieces.forEach(piece -> splits.add(new Accounted(splits.size(), piece, product, accounts)));
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Dataset<Row> dataset() throws IOException {
    return BatchSource.dataset(engine, this);
  }

  @Override
  public Optional<Scan> scan(StructType columns) {
    return Optional.of(Scans.project(() -> splits, schema, columns));
  }

  /** The account of each piece. Those that nobody has read to their end yet are read now. */
  synchronized List<Account> accounts() throws IOException {
    Set<Integer> read = accounts.collect().keySet();
    List<Split> unread =
        IntStream.range(0, splits.size())
            .filter(index -> !read.contains(index))
            .mapToObj(splits::get)
            .collect(toList());
    Batches.map(engine, "Checking", unread, (split, rows, storage) -> Batches.count(rows));
    return List.copyOf(accounts.collect().values());
  }

  /** The rejects, which come from reading again just those pieces that had any. */
  Data rejects() throws IOException {
    List<Account> all = accounts();
    List<Piece> faulty =
        IntStream.range(0, pieces.size())
            .filter(index -> all.get(index).hasRejects())
            .mapToObj(pieces::get)
            .collect(toList());
    return new PieceData(Ledger.REJECTS, faulty, Piece.Product.REJECTS, engine);
  }

  private static final class Accounted implements Split {
    private static final long serialVersionUID = 1;

    private final int index;
    private final Piece piece;
    private final Piece.Product product;
    private final Mailbox<Account> accounts;

    Accounted(int index, Piece piece, Piece.Product product, Mailbox<Account> accounts) {
      this.index = index;
      this.piece = piece;
      this.product = product;
      this.accounts = accounts;
    }

    @Override
    public BatchReader open(Storage storage) {
      return piece.open(product, storage, account -> accounts.post(index, account));
    }

    @Override
    public long bytes() {
      return piece.bytes();
    }
  }
}
