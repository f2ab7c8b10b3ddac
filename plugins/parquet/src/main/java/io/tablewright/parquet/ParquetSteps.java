package io.tablewright.parquet;
import io.tablewright.support.text.Conformer;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.Fit;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.parquet.ParquetOutput;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.FolderSteps;
import io.tablewright.support.workspace.Partitions;
import io.tablewright.support.workspace.StagedParquet;
import java.io.IOException;
import java.util.HashSet;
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
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Replaces a Parquet folder by swapping it, and appends by moving files into it. */
final class ParquetSteps extends FolderSteps implements ReplacementSteps {
  /** What writers and desktops leave in a table's folder, and nobody misses. */
  private static final Pattern LITTER =
      Pattern.compile(
          "(.*/)?(_SUCCESS|_(common_)?metadata|_(started|committed)_[^/]*|\\.[^/]*\\.crc"
              + "|\\.DS_Store|_temporary/.*)");

  private final Options options;
  private @Nullable ParquetFiles pinned;
  private @Nullable Data live;
  private @Nullable String layout;

  ParquetSteps(TableName name, Path folder, Options options, Context context) throws IOException {
    super(name, folder, context);
    this.options = options;
  }

  Staged overwrite(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          pinForSwap();
          return ParquetOutput.write(data, workspace.staged(exchange), context.engine(), options);
        });
  }

  Staged append(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          planMove();
          pinned = find();
          Partitions.requireSame(options, partitionColumns(), name);
          StructType schema = schemaFor(data.schema());
          return stage(exchange, Conformer.into(context.engine(), name, schema, data, options));
        });
  }

  /** Folder names have no types, so the partition columns take those that the new rows have. */
  private StructType schemaFor(StructType given) throws IOException {
    StructType schema = new StructType();
    for (StructField field : live().schema().fields()) {
      DataType type =
          Stream.of(given.fields())
              .filter(source -> source.name().equalsIgnoreCase(field.name()))
              .filter(source -> partitionColumns().contains(field.name()))
              .findAny()
              .orElse(field)
              .dataType();
      schema = schema.add(field.name(), type);
    }
    return schema;
  }

  @Override
  public Data live() throws IOException {
    if (live == null) {
      ParquetFiles files = pinned == null ? pinForSwap() : pinned;
      live = withLeadingZeros(new ParquetData(files, context.engine()), files);
    }
    return live;
  }

  /** Spark takes {@code zip=00501} for a number, which would be written back as {@code zip=501}. */
  private Data withLeadingZeros(Data rows, ParquetFiles files) throws IOException {
    Set<String> padded = new HashSet<>();
    for (FileStatus file : files.files()) {
      partitionOf(file)
          .forEach(
              (column, value) -> {
                if (value.matches("0\\d+")) {
                  padded.add(column);
                }
              });
    }
    if (padded.isEmpty()) {
      return rows;
    }
    StructType schema = new StructType();
    for (StructField field : rows.schema().fields()) {
      schema =
          schema.add(
              field.name(),
              padded.contains(field.name()) ? DataTypes.StringType : field.dataType());
    }
    return StagedParquet.read(context.engine(), workspace.table(), schema);
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    return ParquetOutput.write(
        data,
        workspace.staged(exchange),
        context.engine(),
        Partitions.by(options, partitionColumns()));
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    // Damaged files have no columns to differ from the backup's.
    boolean isDamaged =
        StagedParquet.rows(storage, requireNonNull(pinned).files()) == Backup.UNKNOWN_ROWS;
    layout = isDamaged ? backups.layout(backup) : layout();
    backups.restore(backup, layout, exchange);
    return backup.rows();
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return StagedParquet.read(context.engine(), workspace.staged(exchange), live().schema());
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    List<FileStatus> files = requireNonNull(pinned).files();
    long rows = StagedParquet.rows(storage, files);
    Map<String, FileStatus> byPath = new TreeMap<>();
    files.forEach(file -> byPath.put(relative(file), file));
    return backups.copy(
        exchange, byPath, layout == null ? layout() : layout, new Fields(), draft.rows(rows));
  }

  /** Without the partition columns' types, which Spark guesses anew from each set of names. */
  private String layout() throws IOException {
    List<String> partitions = partitionColumns();
    StructField[] stored =
        Stream.of(live().schema().fields())
            .filter(field -> !partitions.contains(field.name()))
            .toArray(StructField[]::new);
    return "Parquet "
        + Fit.describe(new StructType(stored))
        + (partitions.isEmpty() ? "" : " by " + partitions);
  }

  /** Notes the files, and refuses a folder whose swap would take anything else with it. */
  private ParquetFiles pinForSwap() throws IOException {
    SortedMap<String, FileStatus> all = FileTree.all(storage, workspace.table());
    ParquetFiles table = find();
    Set<String> strangers = new TreeSet<>(all.keySet());
    table.files().forEach(file -> strangers.remove(relative(file)));
    strangers.removeIf(path -> LITTER.matcher(path).matches());
    if (!strangers.isEmpty()) {
      throw TablewrightException.invalid(
          name,
          "it also holds " + strangers.iterator().next() + ", which is no part of a Parquet table",
          "Move that away, or write to another folder");
    }
    planSwap(all);
    pinned = table;
    return table;
  }

  private ParquetFiles find() throws IOException {
    Optional<ParquetFiles> files = ParquetFiles.in(storage, new Folder(storage, workspace.table()));
    if (files.isEmpty() || !files.get().lookLikeOneTable(storage)) {
      throw TablewrightException.invalid(
          name, "it holds something other than one Parquet table", "Name a table's own folder");
    }
    files.get().requireWhole(storage);
    return files.get();
  }

  private List<String> partitionColumns() {
    return List.copyOf(partitionOf(requireNonNull(pinned).files().get(0)).keySet());
  }

  private Map<String, String> partitionOf(FileStatus file) {
    return Partitions.parse(Partitions.of(relative(file)));
  }

  private String relative(FileStatus file) {
    return file.getPath()
        .toUri()
        .getPath()
        .substring(workspace.table().toUri().getPath().length() + 1);
  }
}
