package io.tablewright.load;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.api.task.Rows;
import io.tablewright.support.CachedData;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Scans;
import io.tablewright.support.batch.Select;
import io.tablewright.support.batch.SplitData;
import io.tablewright.support.batch.Union;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.storage.PartitionValues;
import io.tablewright.support.storage.Partitions;
import io.tablewright.support.text.RejectCounter;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of the new files in the table's types, and the account of each file. */
final class Intake {
  /** A further column of {@link #rows}: the number of each row's file. */
  static final String FILE = "__tablewright_file";

  private static final long LEAST_SPLIT_BYTES = 8 << 20;
  private static final long MOST_SPLIT_BYTES = 256 << 20;

  final List<LandedFile> files;
  final FeedColumns columns;

  private final Options options;
  private final Engine engine;
  private final List<CheckedData> parts;
  private final Data rows;
  private @Nullable Data kept;
  private boolean isRead;

  /**
   * Reads only the files' headers.
   *
   * @param table the table's columns, if it exists
   * @param optional those of them that the table can fill itself
   */
  Intake(
      List<LandedFile> files,
      Optional<StructType> table,
      Set<String> optional,
      Optional<StructType> declared,
      Options options,
      Context context)
      throws IOException {
    this.files = files;
    this.options = options;
    this.engine = context.engine();
    List<SourceReader> readers =
        engine
            .storage()
            .each(
                files,
                file ->
                    new SourceReader(
                        List.of(context.tables().get(file.kind() + file.name(), options)),
                        options,
                        engine));
    StructType given =
        declared.isPresent() || table.isPresent()
            ? declared.orElse(new StructType())
            : Schemas.map(
                Schemas.bare(withPartition(readers.get(0).read().schema(), files.get(0))),
                DeclaredType::storable);
    this.columns = new FeedColumns(table, given, options);
    List<CheckedData> typed = read(readers);
    boolean hasGrown = false;
    for (int i = 0; i < files.size(); i++) {
      hasGrown |= columns.admit(files.get(i), withPartition(typed.get(i).schema(), files.get(i)));
    }
    this.parts = hasGrown ? read(readers) : typed;
    SourceReader.requireEffect(readers, true);
    Set<String> absent = new HashSet<>(optional);
    for (CheckedData part : parts) {
      absent.removeAll(List.of(part.schema().fieldNames()));
    }
    absent.forEach(columns::drop);
    this.rows = join(context.clock().instant().truncatedTo(ChronoUnit.MICROS));
  }

  private List<CheckedData> read(List<SourceReader> readers) throws IOException {
    Typing typing = Typing.of(columns.read, Typing.Match.SHARED);
    return engine.storage().each(readers, reader -> reader.read(typing));
  }

  private static Map<String, String> partition(LandedFile file) {
    return Partitions.parse(Partitions.of(file.relative()));
  }

  private static StructType withPartition(StructType own, LandedFile file) {
    StructType all = own;
    for (String column : partition(file).keySet()) {
      all = ColumnNames.indexOf(own, column) < 0 ? all.add(column, DataTypes.StringType) : all;
    }
    return all;
  }

  private Data join(Instant now) throws IOException {
    StructType shape = columns.provenance.add(FILE, DataTypes.IntegerType);
    for (StructField column : columns.read.fields()) {
      shape = shape.add(column.name(), Schemas.plain(column.dataType()));
    }
    List<Data> padded = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      LandedFile file = files.get(i);
      columns.requireAll(file, withPartition(parts.get(i).schema(), file));
      Map<String, Object> constants = partitionValues(file, shape);
      constants.put(FILE, i);
      options.find(LoadTaskFactory.FILE_COLUMN).ifPresent(name -> constants.put(name, file.name()));
      options.find(LoadTaskFactory.TIME_COLUMN).ifPresent(name -> constants.put(name, now));
      padded.add(Select.byName(engine, parts.get(i), shape, constants));
    }
    return Conformer.into(
        engine,
        options.get(LoadTaskFactory.TO),
        columns.stored.add(FILE, DataTypes.IntegerType),
        packed(Union.of(padded)),
        options);
  }

  private Map<String, Object> partitionValues(LandedFile file, StructType shape) {
    Map<String, Object> values = new HashMap<>();
    partition(file)
        .forEach(
            (name, text) -> {
              StructField column = ColumnNames.find(shape, name).orElseThrow();
              if (!text.equals(Partitions.NULL)) {
                values.put(
                    column.name(),
                    PartitionValues.parse(text, column.dataType(), engine.timeZone())
                        .orElseThrow(
                            () ->
                                TablewrightException.refused(
                                    file.name(),
                                    "its folder's " + name + " is no " + DeclaredType.of(column),
                                    "Rename the folder")));
              }
            });
    return values;
  }

  /** Or each small file would become a task, and a file of the table. */
  private Data packed(Data all) throws IOException {
    Optional<Scan> scan = all.scan(all.schema());
    if (scan.isEmpty()) {
      return all;
    }
    List<Split> splits = scan.get().splits();
    long share =
        splits.stream().mapToLong(split -> split.bytes() + Scans.OPENING_BYTES).sum()
            / engine.cores();
    long enough = Math.max(LEAST_SPLIT_BYTES, share / (share / MOST_SPLIT_BYTES + 1));
    return new SplitData(engine, all.schema(), Scans.packTo(splits, enough));
  }

  /** The rows that fit, with {@link #FILE}. Once they are {@linkplain #kept kept}, those. */
  Data rows() {
    return kept == null ? rows : kept;
  }

  /** The same with their {@link Positions}, read once for a task that passes over them again. */
  Data kept() throws IOException {
    if (kept == null) {
      kept = CachedData.of(engine, Positions.number(engine, rows));
      isRead = true;
    }
    return kept;
  }

  /** Reads the files side by side, where nothing else will before their tallies are asked for. */
  void readAll() throws IOException {
    if (!isRead) {
      Batches.of(engine, rows).map("Reading", (split, batches, storage) -> Batches.count(batches));
      isRead = true;
    }
  }

  /** One for each file. */
  List<Tally> tallies() throws IOException {
    List<Tally> tallies = new ArrayList<>();
    for (CheckedData part : parts) {
      tallies.add(part.tally());
    }
    return tallies;
  }

  Data rejects() throws IOException {
    List<Data> all =
        new ArrayList<>(List.of(new RowData(Rows.of(RejectCounter.REJECTS, List.of()), engine)));
    for (CheckedData part : parts) {
      if (part.tally().rowsRejected() > 0) {
        all.add(part.rejects());
      }
    }
    return Union.of(all);
  }
}
