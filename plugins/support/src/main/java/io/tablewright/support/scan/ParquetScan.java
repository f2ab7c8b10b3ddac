package io.tablewright.support.scan;
import java.util.OptionalLong;
import static java.util.stream.Collectors.groupingBy;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Scan;
import static java.util.stream.Collectors.toList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Some columns of Parquet files. */
public final class ParquetScan implements Scan {
  /** What opening a file costs, as bytes read. */
  private static final long OPENING_BYTES = 256 << 10;

  private static final int STRETCHES_PER_CORE = 4;

  private final int cores;
  private final List<Piece> pieces;
  private final StructType columns;
  private final Map<Path, Map<String, Constant>> constants;

  ParquetScan(
      int cores,
      List<Piece> pieces,
      StructType columns,
      Map<Path, Map<String, Constant>> constants) {
    this.cores = cores;
    this.pieces = pieces;
    this.columns = columns;
    this.constants = constants;
  }

  @Override
  public OptionalLong rows() {
    return OptionalLong.of(pieces.stream().mapToLong(Piece::rows).sum());
  }

  /** Small files go together, or each would cost a task and become a file. */
  @Override
  public List<Split> splits() {
    long total = pieces.stream().mapToLong(piece -> piece.bytes() + OPENING_BYTES).sum();
    long enough = Math.min(Piece.FULL_BYTES, total / STRETCHES_PER_CORE / cores);
    List<Split> stretches = new ArrayList<>();
    for (int end = 0; end < pieces.size(); ) {
      int start = end;
      for (long bytes = 0; end < pieces.size() && bytes <= enough; end++) {
        bytes += pieces.get(end).bytes() + OPENING_BYTES;
      }
      stretches.add(new Stretch(pieces.subList(start, end), columns, constants));
    }
    return stretches;
  }

  /** One split for each file that has rows. */
  public Map<Path, Split> byFile() {
    Map<Path, Split> splits = new LinkedHashMap<>();
    pieces.stream()
        .collect(groupingBy(Piece::file, LinkedHashMap::new, toList()))
        .forEach((file, own) -> splits.put(file, new Stretch(own, columns, constants)));
    return splits;
  }
}
