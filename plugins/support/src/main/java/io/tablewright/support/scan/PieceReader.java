package io.tablewright.support.scan;
import io.tablewright.api.batch.BatchReader;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.lake.ParquetFooter;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The batches of a piece. */
final class PieceReader implements BatchReader {
  private static final int MAX_BATCH_ROWS = 2048;
  private static final int BATCH_BYTES = 16 << 20;

  // A local file is read a page at a time, and a remote one in few requests.
  private static final int LOCAL_READ_AHEAD = 1 << 10;
  private static final int REMOTE_READ_AHEAD = 8 << 20;

  private final Path path;
  private final Iterator<RowGroup> groups;
  private final Vector[] vectors;

  /** By column: null where it has one of the {@link #constants}. */
  private final @Nullable StoredColumn[] stored;

  private final @Nullable ChunkReader[] chunks;
  private final Constant[] constants;
  private final FSDataInputStream file;
  private final BitSet everyRow = new BitSet();
  private final BitSet decoded = new BitSet();

  // The row group at hand, and the batch within it.
  private long groupRows;
  private int batchLimit;
  private long firstRow;
  private int rows;

  PieceReader(Storage storage, Piece piece, StructType wanted, Map<String, Constant> given)
      throws IOException {
    FileMetaData footer = footer(storage, piece.file(), piece.fileLength());
    Map<String, List<StoredColumn>> byName = FileColumns.of(footer).byName();
    this.path = piece.file();
    this.groups = footer.getRow_groups().subList(piece.firstGroup(), piece.endGroup()).iterator();
    this.vectors =
        Stream.of(wanted.fields())
            .map(column -> new Vector(column.dataType()))
            .toArray(Vector[]::new);
    this.stored =
        Stream.of(wanted.fieldNames())
            .map(name -> given.containsKey(name) ? null : byName.get(name))
            .map(found -> found == null ? null : found.get(0))
            .toArray(StoredColumn[]::new);
    this.constants =
        Stream.of(wanted.fieldNames())
            .map(name -> given.getOrDefault(name, Constant.NULL))
            .toArray(Constant[]::new);
    this.chunks = new ChunkReader[stored.length];
    this.file = storage.fileSystem(path).open(path);
    everyRow.set(0, MAX_BATCH_ROWS);
  }

  static FileMetaData footer(Storage storage, Path path, long length) throws IOException {
    try {
      return ParquetFooter.metadata(storage, path, length);
    } catch (FileNotFoundException gone) {
      throw TablewrightException.invalid(
              Storage.display(path),
              "this data file is gone",
              "If it belongs to an old version, it was vacuumed: choose a later one")
          .causedBy(gone);
    }
  }

  @Override
  public int next() throws IOException {
    firstRow += rows;
    decoded.clear();
    try {
      while (firstRow == groupRows && groups.hasNext()) {
        start(groups.next());
      }
    } catch (RuntimeException | EOFException malformed) {
      throw damaged(malformed);
    }
    rows = (int) Math.min(batchLimit, groupRows - firstRow);
    return rows;
  }

  private void start(RowGroup group) throws IOException {
    firstRow = 0;
    groupRows = group.getNum_rows();
    int readAhead = "file".equals(path.toUri().getScheme()) ? LOCAL_READ_AHEAD : REMOTE_READ_AHEAD;
    long rowBytes = 1;
    for (int i = 0; i < stored.length && groupRows > 0; i++) {
      StoredColumn column = stored[i];
      if (column != null) {
        Pages pages =
            new Pages(file, group.getColumns().get(column.chunk()).getMeta_data(), readAhead);
        ChunkReader chunk = new ChunkReader(column, pages);
        rowBytes += chunk.bytesPerRow();
        chunks[i] = chunk;
      }
    }
    batchLimit = (int) Math.min(MAX_BATCH_ROWS, 1 + BATCH_BYTES / rowBytes);
  }

  @Override
  public Vector column(int index) throws IOException {
    return column(index, everyRow);
  }

  @Override
  public Vector column(int index, BitSet wanted) throws IOException {
    Vector column = vectors[index];
    if (decoded.get(index)) {
      return column;
    }
    decoded.set(index);
    ChunkReader chunk = chunks[index];
    column.truncate(0);
    while (chunk == null && column.size() < rows) {
      constants[index].addTo(column);
    }
    try {
      int from = wanted.nextSetBit(0);
      while (chunk != null && from >= 0 && from < rows) {
        int to = Math.min(rows, wanted.nextClearBit(from));
        column.extend(from - column.size());
        chunk.read(firstRow + from, to - from, column);
        from = wanted.nextSetBit(to);
      }
    } catch (RuntimeException | EOFException malformed) {
      throw damaged(malformed);
    }
    column.extend(rows - column.size());
    return column;
  }

  private TablewrightException damaged(Exception cause) {
    return TablewrightException.invalid(
            Storage.display(path),
            "its data is damaged: " + TablewrightException.describe(cause),
            "Write it again, or restore it from a copy")
        .causedBy(cause);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
