package io.tablewright.support.scan;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Split;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Parts of files that one task reads, one after another, in any JVM. */
final class Stretch implements Split {
  private static final long serialVersionUID = 1;

  private final List<Piece> pieces;
  private final StructType columns;
  private final Map<Path, Map<String, Constant>> constants = new HashMap<>();

  Stretch(List<Piece> pieces, StructType columns, Map<Path, Map<String, Constant>> ofAllFiles) {
    this.pieces = List.copyOf(pieces);
    this.columns = columns;
    for (Piece piece : pieces) {
      constants.put(piece.file(), ofAllFiles.getOrDefault(piece.file(), Map.of()));
    }
  }

  @Override
  public long bytes() {
    return pieces.stream().mapToLong(Piece::bytes).sum();
  }

  @Override
  public BatchReader open(Storage storage) throws IOException {
    return new Reader(storage);
  }

  /** One reading. */
  private final class Reader implements BatchReader {
    private final Storage storage;
    private final Iterator<Piece> remaining = pieces.iterator();
    private PieceReader current;

    private Reader(Storage storage) throws IOException {
      this.storage = storage;
      this.current = read(remaining.next());
    }

    @Override
    public int next() throws IOException {
      int rows = current.next();
      while (rows == 0 && remaining.hasNext()) {
        PieceReader finished = current;
        current = read(remaining.next());
        finished.close();
        rows = current.next();
      }
      return rows;
    }

    @Override
    public Vector column(int index) throws IOException {
      return current.column(index);
    }

    @Override
    public Vector column(int index, BitSet rows) throws IOException {
      return current.column(index, rows);
    }

    @Override
    public void close() throws IOException {
      current.close();
    }

    private PieceReader read(Piece piece) throws IOException {
      return new PieceReader(storage, piece, columns, requireNonNull(constants.get(piece.file())));
    }
  }
}
