package io.tablewright.support.parquet.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Statistics;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.support.batch.BatchSource;
import io.tablewright.support.batch.PartitionedData;
import io.tablewright.support.batch.Scans;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of some Parquet files. This is the one reading of Parquet: Spark's Dataset is made from
 * its splits too. A column that a file lacks is NULL there.
 */
public final class ParquetData implements PartitionedData {

  /** Smaller row groups of a file are read together, as each piece reads the footer again. */
  private static final long PIECE_BYTES = 16 << 20;

  private final Engine engine;
  private final List<SourceFile> files;
  private final StructType schema;
  private final ReadSettings settings;
  private @Nullable List<FooterSummary> footers;

  ParquetData(
      Engine engine,
      List<SourceFile> files,
      StructType schema,
      ReadSettings settings,
      @Nullable List<FooterSummary> footers) {
    this.engine = engine;
    this.files = files;
    this.schema = schema;
    this.settings = settings;
    this.footers = footers;
  }

  /** Files whose columns a table declares. {@link FolderSchema} finds those of others. */
  public static ParquetData of(
      Engine engine, List<SourceFile> files, StructType schema, Options options) {
    return new ParquetData(engine, files, schema, new ReadSettings(engine, options), null);
  }

  /** The same, for files by their paths within the table. Empty ones are passed over. */
  public static ParquetData of(
      Engine engine, Map<String, FileStatus> files, StructType schema, Options options) {
    List<SourceFile> sources =
        files.entrySet().stream()
            .filter(file -> file.getValue().getLen() > 0)
            .map(file -> SourceFile.of(file.getKey(), file.getValue()))
            .collect(toList());
    return of(engine, sources, schema, options);
  }

  /** The rows that were written to a folder. */
  public static ParquetData in(Engine engine, Path folder, StructType schema) throws IOException {
    return of(engine, FileTree.visible(engine.storage(), folder), schema, Options.NONE);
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
    return Optional.of(
        new Scan() {
          @Override
          public List<Split> splits() throws IOException {
            return Scans.pack(pieces(columns), engine.cores());
          }

          @Override
          public OptionalLong rows() throws IOException {
            return OptionalLong.of(footers().stream().mapToLong(footer -> footer.rows).sum());
          }
        });
  }

  @Override
  public OptionalLong rowCount() throws IOException {
    return hasDeletions() ? OptionalLong.empty() : scan(schema).orElseThrow().rows();
  }

  @Override
  public Map<String, Statistics> statistics(StructType columns) throws IOException {
    return hasDeletions() ? Map.of() : ExactStatistics.of(engine, files, columns, settings);
  }

  private boolean hasDeletions() {
    return files.stream().anyMatch(file -> file.deletions() != null);
  }

  public Set<Path> paths() {
    return files.stream().map(SourceFile::path).collect(toSet());
  }

  /** One split for each file that has rows. */
  public Map<Path, Split> splitsByFile(StructType columns) throws IOException {
    return pieces(columns).stream()
        .collect(
            groupingBy(
                piece -> piece.file.path(),
                LinkedHashMap::new,
                Collectors.collectingAndThen(toList(), own -> Scans.join(own))));
  }

  private List<RowGroupSplit> pieces(StructType columns) throws IOException {
    List<RowGroupSplit> pieces = new ArrayList<>();
    Iterator<FooterSummary> planned = footers().iterator();
    for (SourceFile file : files) {
      long[] groups = planned.next().bytes;
      for (int end = 0; end < groups.length; ) {
        int start = end;
        long bytes = 0;
        while (end < groups.length && bytes < PIECE_BYTES) {
          bytes += groups[end++];
        }
        pieces.add(new RowGroupSplit(file, start, end, bytes, columns, settings));
      }
    }
    return pieces;
  }

  private synchronized List<FooterSummary> footers() throws IOException {
    if (footers == null) {
      footers = FooterSummary.of(engine, files, settings, false);
    }
    return footers;
  }

  @Override
  public StructType partitionColumns() {
    return Schemas.filter(
        schema,
        column -> !files.isEmpty() && files.get(0).partitionColumn(column.name()).isPresent());
  }

  @Override
  public synchronized ParquetData prune(Predicate<InternalRow> test) {
    StructType columns = partitionColumns();
    List<SourceFile> kept = new ArrayList<>();
    List<FooterSummary> theirs = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      InternalRow values = new GenericInternalRow(columns.size());
      for (int at = 0; at < columns.size(); at++) {
        Object value = files.get(i).partitionValue(columns.apply(at), settings.zone);
        values.update(at, CatalystTypeConverters.convertToCatalyst(value));
      }
      if (test.test(values)) {
        kept.add(files.get(i));
        if (footers != null) {
          theirs.add(footers.get(i));
        }
      }
    }
    return new ParquetData(engine, kept, schema, settings, footers == null ? null : theirs);
  }
}
