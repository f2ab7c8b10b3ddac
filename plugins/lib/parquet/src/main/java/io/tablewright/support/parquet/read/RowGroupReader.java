package io.tablewright.support.parquet.read;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.column.VectorValues;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The batches of a piece. */
final class RowGroupReader implements BatchReader {
  private static final int MAX_BATCH_ROWS = 2048;

  // A local file is read a page at a time, and a remote one in few requests.
  private static final int LOCAL_READ_AHEAD = 1 << 10;
  private static final int REMOTE_READ_AHEAD = 8 << 20;

  private final FileColumns layout;
  private final StructField[] fields;
  private final Iterator<RowGroup> groups;
  private final Batch vectors;

  // By column: null where it has one value throughout the file, which is among the constants.
  private final @Nullable StoredColumn[] stored;
  private final @Nullable ColumnReader[] readers;
  private final @Nullable Object[] constants;

  private final FSDataInputStream file;
  private final BitSet everyRow = new BitSet();
  private final BitSet decoded = new BitSet();

  // The row group at hand, and the batch within it.
  private long groupRows;
  private int batchLimit;
  private long firstRow;
  private int rows;

  RowGroupReader(Storage storage, RowGroupSplit piece, FileMetaData footer) throws IOException {
    this.layout = new FileColumns(piece.file.path(), footer, piece.settings);
    this.fields = piece.columns.fields();
    this.groups = footer.getRow_groups().subList(piece.firstGroup, piece.endGroup).iterator();
    this.vectors = new Batch(piece.columns);
    this.stored = new StoredColumn[fields.length];
    this.readers = new ColumnReader[fields.length];
    this.constants = new Object[fields.length];
    for (int i = 0; i < fields.length; i++) {
      if (piece.file.partitionColumn(fields[i].name()).isPresent()) {
        constants[i] = piece.file.partitionValue(fields[i], piece.settings.zone);
      } else {
        stored[i] = layout.root.child(fields[i]).orElse(null);
      }
    }
    this.file = storage.fileSystem(layout.file).open(layout.file);
    everyRow.set(0, MAX_BATCH_ROWS);
  }

  @Override
  public int next() throws IOException {
    firstRow += rows;
    decoded.clear();
    try {
      while (firstRow == groupRows && groups.hasNext()) {
        start(groups.next());
      }
      rows = (int) Math.min(batchLimit, groupRows - firstRow);
      for (ColumnReader reader : readers) {
        rows = reader == null || rows == 0 ? rows : (int) Math.min(rows, reader.rowsFrom(firstRow));
      }
    } catch (RuntimeException | EOFException malformed) {
      throw explain(malformed);
    }
    return rows;
  }

  private void start(RowGroup group) throws IOException {
    firstRow = 0;
    groupRows = group.getNum_rows();
    Arrays.fill(readers, null);
    int readAhead =
        "file".equals(layout.file.toUri().getScheme()) ? LOCAL_READ_AHEAD : REMOTE_READ_AHEAD;
    NestedReader.PageSource pages =
        leaf -> new PageReader(file, group.getColumns().get(leaf.chunk).getMeta_data(), readAhead);
    long rowBytes = 1;
    for (int i = 0; i < stored.length && groupRows > 0; i++) {
      StoredColumn column = stored[i];
      DataType type = fields[i].dataType();
      if (column != null) {
        ColumnReader reader =
            column.kind == StoredColumn.Kind.LEAF && Vector.holds(type)
                ? new ChunkReader(new ChunkPages(column, layout, type, pages.of(column)))
                : new NestedReader(column, layout, type, pages, groupRows);
        rowBytes += reader.bytesPerRow();
        readers[i] = reader;
      }
    }
    batchLimit = (int) Math.min(MAX_BATCH_ROWS, 1 + Batch.FULL_BYTES / rowBytes);
  }

  @Override
  public Vector column(int index) throws IOException {
    return column(index, everyRow);
  }

  @Override
  public Vector column(int index, BitSet wanted) throws IOException {
    Vector column = vectors.column(index);
    ColumnReader reader = readers[index];
    if (reader == null) {
      return VectorValues.repeat(column, constants[index], fields[index].dataType(), rows);
    }
    if (decoded.get(index)) {
      return column;
    }
    decoded.set(index);
    column.truncate(0);
    try {
      for (int from = wanted.nextSetBit(0); from >= 0 && from < rows; ) {
        int to = Math.min(rows, wanted.nextClearBit(from));
        column.extend(from - column.size());
        reader.read(firstRow + from, to - from, column);
        from = wanted.nextSetBit(to);
      }
    } catch (ArithmeticException unfit) {
      throw TablewrightException.invalid(
              layout.describe(requireNonNull(stored[index])),
              "it has a value that " + fields[index].dataType().catalogString() + " cannot hold",
              "Mend the value, or change the column")
          .causedBy(unfit);
    } catch (RuntimeException | EOFException malformed) {
      throw explain(malformed);
    }
    column.extend(rows - column.size());
    return column;
  }

  private TablewrightException explain(Exception cause) {
    if (cause instanceof TablewrightException) {
      return (TablewrightException) cause;
    }
    boolean isUnsupported = cause instanceof UnsupportedOperationException;
    return TablewrightException.invalid(
            Storage.display(layout.file),
            (isUnsupported ? "" : "its data is damaged: ") + TablewrightException.describe(cause),
            isUnsupported
                ? "Write it again with snappy or zstd"
                : "Write it again, or restore it from a copy")
        .causedBy(cause);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
