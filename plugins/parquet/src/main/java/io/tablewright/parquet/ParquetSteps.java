package io.tablewright.parquet;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.LoadSteps;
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
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Replaces a Parquet folder by swapping it, and appends by moving files into it. */
final class ParquetSteps extends FolderSteps implements LoadSteps {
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
          // A table that was replaced since it was found has none of its files left.
          Optional<ParquetFiles> listed = source.listed();
          boolean isSame =
              listed.isPresent() && FileTree.exists(storage, listed.get().files().get(0).getPath());
          pinned = isSame ? requireOneTable(listed) : find();
          return stageAppend(exchange, data);
        });
  }

  private long stageAppend(String exchange, Data data) throws IOException {
    ParquetOutput.requireSamePartitions(options, partitionColumns(), name);
    planAppend();
    return stage(exchange, conform(data));
  }

  private void planAppend() throws IOException {
    plan(FolderAppend.to(table));
    if (!folder().plannedPartitionColumns().isEmpty()) {
      // The file that stands for no rows lies outside the partitions, so it must go.
      pinForSwap();
    }
  }

  @Override
  public long stageLoad(String exchange, Changes changes) throws IOException {
    return stageAppend(exchange, changes.inserted());
  }

  /** Adds a file without rows. It sorts first, as many readers take the first file's columns. */
  Staged widen(StructType more) throws IOException {
    return stageWrite(
        exchange -> {
          pinned = find();
          planAppend();
          String partition = Partitions.of(pinned.relative(pinned.files().get(0)));
          Set<String> named = Partitions.parse(partition).keySet();
          StructType columns =
              Schemas.filter(bindingSchema(), field -> !named.contains(field.name()));
          for (StructField field : more.fields()) {
            columns = columns.add(field);
          }
          Path folder = FileTree.child(workspace.staged(exchange), partition);
          ParquetOutput.write(
              new RowData(Rows.of(columns, List.of()), context.engine()),
              folder,
              context.engine(),
              ParquetOutput.partitionedBy(alike(), folder().plannedPartitionColumns()));
          for (FileStatus file : FileTree.visible(storage, folder).values()) {
            String first = "0-columns-" + (999_999 - columns.size()) + "-" + exchange + ".parquet";
            FileTree.rename(storage, file.getPath(), new Path(folder, first));
          }
          return 0;
        });
  }

  private Data conform(Data data) throws IOException {
    return Conformer.into(context.engine(), name, live().schema(), data, options);
  }

  /** Rows with the table's columns, under the notes that their files are to have too. */
  private Data binding(Data data) throws IOException {
    return Select.as(context.engine(), data, bindingSchema());
  }

  private StructType bindingSchema() throws IOException {
    return Schemas.map(
        live().schema(),
        field -> DeclaredType.isGuessed(field) ? field : DeclaredType.binding(field));
  }

  private Options alike() throws IOException {
    return folder().hasInt96() ? ParquetOutput.keepingInt96(options) : options;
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

    return ParquetOutput.write(
        binding(data),
        workspace.staged(exchange),
        context.engine(),
        ParquetOutput.partitionedBy(alike(), partitionColumns()));
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    // Damaged files have no columns to differ from the backup's.
    boolean isDamaged = rows() == Backup.UNKNOWN_ROWS;
    layout = isDamaged ? backups.layout(backup) : layout();
    backups.restore(backup, layout, byPath(), exchange);
    return backup.rows();
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return ParquetData.in(context.engine(), workspace.staged(exchange), live().schema());
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    return backups.copy(
        exchange, byPath(), layout == null ? layout() : layout, new Fields(), draft.rows(rows()));
  }

  /** The file that stands for no rows may not stay. */
  @Override
  public Backup backUpForLoad(String exchange, Backup.Builder draft) throws IOException {
    long rows = rows();
    return rows == 0
        ? backUp(exchange, draft)
        : backups.refer(exchange, byPath(), layout(), new Fields(), draft.rows(rows));
  }

  private long rows() throws IOException {
    return ParquetFooter.rows(storage, requireNonNull(pinned).files());
  }

  private Map<String, FileStatus> byPath() {
    ParquetFiles files = requireNonNull(pinned);
    Map<String, FileStatus> byPath = new TreeMap<>();
    files.files().forEach(file -> byPath.put(files.relative(file), file));
    return byPath;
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
