package io.tablewright.parquet;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.folder.FolderAppend;
import io.tablewright.support.folder.FolderSteps;
import io.tablewright.support.folder.FolderSwap;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.parquet.read.FolderSchema;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.Partitions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Replaces a Parquet folder by swapping it, and appends by moving files into it. */
final class ParquetSteps extends FolderSteps implements ReplacementSteps {
  /** What writers and desktops leave in a table's folder, and nobody misses. */
  private static final Pattern LITTER =
      Pattern.compile(
          "(.*/)?(_SUCCESS|_(common_)?metadata|_(started|committed)_[^/]*|\\.[^/]*\\.crc"
              + "|\\.DS_Store|_temporary/.*)");

  private final ParquetFolder source;
  private final Options options;
  private @Nullable ParquetFiles pinned;
  private @Nullable FolderSchema live;
  private @Nullable String layout;

  ParquetSteps(ParquetFolder source, Path folder, Options options, Context context)
      throws IOException {
    super(source.name(), folder, context);
    this.source = source;
    this.options = options;
  }

  Staged overwrite(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          pinForSwap();
          return ParquetOutput.write(
              withLimits(data), workspace.staged(exchange), context.engine(), options);
        });
  }

  /** Rows that have the table's columns keep its limits. A damaged table has none to keep. */
  private Data withLimits(Data data) throws IOException {
    StructType columns;
    try {
      columns = folder().schema();
    } catch (TablewrightException unreadable) {
      return data;
    }
    return Stream.of(columns.fields()).anyMatch(DeclaredType::hasLimits)
            && columns.size() == data.schema().size()
            && Stream.of(data.schema().fields())
                .allMatch(
                    field ->
                        !DeclaredType.isBinding(field)
                            && ColumnNames.find(columns, field.name())
                                .filter(own -> own.dataType().equals(field.dataType()))
                                .isPresent())
        ? binding(conform(data))
        : data;
  }

  Staged append(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          plan(FolderAppend.to(table));
          // A table that was replaced since it was found has none of its files left.
          Optional<ParquetFiles> listed = source.listed();
          boolean isSame =
              listed.isPresent() && FileTree.exists(storage, listed.get().files().get(0).getPath());
          pinned = isSame ? requireOneTable(listed) : find();
          ParquetOutput.requireSamePartitions(options, partitionColumns(), name);
          if (!folder().plannedPartitionColumns().isEmpty()) {
            // The file that stands for no rows lies outside the partitions, so it must go.
            pinForSwap();
          }
          return stage(exchange, conform(data));
        });
  }

  private Data conform(Data data) throws IOException {
    return Conformer.into(context.engine(), name, live().schema(), data, options);
  }

  /** Rows with the table's columns, under the notes that their files are to have too. */
  private Data binding(Data data) throws IOException {
    return Select.as(
        context.engine(),
        data,
        Schemas.map(
            live().schema(),
            field -> DeclaredType.isGuessed(field) ? field : DeclaredType.binding(field)));
  }

  @Override
  public Data live() throws IOException {
    if (pinned == null) {
      pinForSwap();
    }
    // A rollback pins the files too, but must not fail on those that are damaged.
    return new Data() {
      @Override
      public StructType schema() throws IOException {
        return Schemas.map(folder().schema(), DeclaredType::writable);
      }

      @Override
      public Dataset<Row> dataset() throws IOException {
        return folder().data(schema()).dataset();
      }

      @Override
      public Optional<Scan> scan(StructType columns) throws IOException {
        return folder().data(schema()).scan(columns);
      }
    };
  }

  private FolderSchema folder() throws IOException {
    if (live == null) {
      live = source.schemaOf(requireNonNull(pinned));
    }
    return live;
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    Options alike = folder().hasInt96() ? ParquetOutput.keepingInt96(options) : options;
    return ParquetOutput.write(
        binding(data),
        workspace.staged(exchange),
        context.engine(),
        ParquetOutput.partitionedBy(alike, partitionColumns()));
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    // Damaged files have no columns to differ from the backup's.
    boolean isDamaged =
        ParquetFooter.rows(storage, requireNonNull(pinned).files()) == Backup.UNKNOWN_ROWS;
    layout = isDamaged ? backups.layout(backup) : layout();
    backups.restore(backup, layout, exchange);
    return backup.rows();
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return ParquetData.in(context.engine(), workspace.staged(exchange), live().schema());
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    List<FileStatus> files = requireNonNull(pinned).files();
    long rows = ParquetFooter.rows(storage, files);
    Map<String, FileStatus> byPath = new TreeMap<>();
    files.forEach(file -> byPath.put(requireNonNull(pinned).relative(file), file));
    return backups.copy(
        exchange, byPath, layout == null ? layout() : layout, new Fields(), draft.rows(rows));
  }

  /** Without the partition columns' types, which may be guessed anew from each set of names. */
  private String layout() throws IOException {
    List<String> partitions = partitionColumns();
    StructType stored =
        Schemas.filter(live().schema(), field -> !partitions.contains(field.name()));
    return "Parquet "
        + Schemas.describe(Schemas.bare(stored))
        + (partitions.isEmpty() ? "" : " by " + partitions);
  }

  /** Notes the files, and refuses a folder whose swap would take anything else with it. */
  private void pinForSwap() throws IOException {
    SortedMap<String, FileStatus> all = FileTree.all(storage, workspace.table());
    ParquetFiles found = find();
    Set<String> strangers = new TreeSet<>(all.keySet());
    found.files().forEach(file -> strangers.remove(found.relative(file)));
    strangers.removeIf(path -> LITTER.matcher(path).matches());
    if (!strangers.isEmpty()) {
      throw TablewrightException.invalid(
          name,
          "it also holds " + strangers.iterator().next() + ", which is no part of a Parquet table",
          "Move that away, or write to another folder");
    }
    plan(FolderSwap.of(table, all));
    pinned = found;
  }

  private ParquetFiles find() throws IOException {
    return requireOneTable(ParquetFiles.in(storage, new Folder(storage, workspace.table())));
  }

  private ParquetFiles requireOneTable(Optional<ParquetFiles> files) throws IOException {
    if (files.isEmpty() || !files.get().lookLikeOneTable(storage)) {
      throw TablewrightException.invalid(
          name, "it holds something other than one Parquet table", "Name a table's own folder");
    }
    files.get().requireWhole(storage);
    return files.get();
  }

  private List<String> partitionColumns() throws IOException {
    ParquetFiles files = requireNonNull(pinned);
    List<String> named =
        List.copyOf(Partitions.parse(Partitions.of(files.relative(files.files().get(0)))).keySet());
    return named.isEmpty() ? folder().plannedPartitionColumns() : named;
  }
}
