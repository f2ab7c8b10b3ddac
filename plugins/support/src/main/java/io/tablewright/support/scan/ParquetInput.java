package io.tablewright.support.scan;
import io.tablewright.api.batch.Scan;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Parquet files whose footers have been read. Whatever Spark might read in another way, such as a
 * nested column or an old calendar, is left to Spark.
 */
public final class ParquetInput {

  private final Engine engine;
  private final List<Piece> pieces;
  private final Set<FileColumns> layouts;

  private ParquetInput(Engine engine, List<Piece> pieces, Set<FileColumns> layouts) {
    this.engine = engine;
    this.pieces = pieces;
    this.layouts = layouts;
  }

  /** Reads the footers of files, given with their lengths. */
  public static ParquetInput of(Engine engine, Map<Path, Long> lengths) throws IOException {
    Storage storage = engine.storage();
    Set<FileColumns> layouts = ConcurrentHashMap.newKeySet();
    List<List<Piece>> pieces =
        storage.each(
            lengths.entrySet(),
            file -> {
              FileMetaData footer = PieceReader.footer(storage, file.getKey(), file.getValue());
              layouts.add(FileColumns.of(footer));
              return pieces(file.getKey(), file.getValue(), footer.getRow_groups());
            });
    return new ParquetInput(
        engine, pieces.stream().flatMap(List::stream).collect(toList()), layouts);
  }

  private static List<Piece> pieces(Path file, long length, List<RowGroup> groups) {
    List<Piece> pieces = new ArrayList<>();
    for (int end = 0; end < groups.size(); ) {
      int start = end;
      long rows = 0;
      long bytes = 0;
      for (; end < groups.size() && bytes < Piece.FULL_BYTES; end++) {
        rows += groups.get(end).getNum_rows();
        bytes += groups.get(end).getTotal_byte_size();
      }
      pieces.add(Piece.of(file, length, start, end, rows, bytes));
    }
    return pieces;
  }

  /** The columns as Spark would infer them, if all files agree and all columns can be read here. */
  public Optional<StructType> schema() {
    return layouts.size() == 1 ? layouts.iterator().next().schema() : Optional.empty();
  }

  /** A scan, if every file has each column in just that type, or lacks it and so gives NULL. */
  public Optional<Scan> scan(StructType columns, PartitionValues partitions) {
    StructType stored =
        new StructType(
            Stream.of(columns.fields())
                .filter(column -> !partitions.has(column))
                .toArray(StructField[]::new));
    if (!layouts.stream().allMatch(layout -> layout.canGive(stored))
        || !Stream.of(columns.fields()).map(StructField::dataType).allMatch(Vector::holds)) {
      return Optional.empty();
    }
    Map<Path, Map<String, Constant>> constants = new HashMap<>();
    for (StructField column :
        Stream.of(columns.fields()).filter(partitions::has).collect(toList())) {
      for (Piece piece : pieces) {
        Optional<Constant> value = partitions.of(piece.file(), column);
        if (value.isEmpty()) {
          return Optional.empty();
        }
        constants
            .computeIfAbsent(piece.file(), file -> new HashMap<>())
            .put(column.name(), value.get());
      }
    }
    return Optional.of(new ParquetScan(engine.cores(), pieces, columns, constants));
  }
}
