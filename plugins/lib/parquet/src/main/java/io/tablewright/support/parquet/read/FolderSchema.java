package io.tablewright.support.parquet.read;

import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.parquet.FooterNotes;
import io.tablewright.support.storage.PartitionValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The columns of Parquet files that no catalog or log describes. */
public final class FolderSchema {
  private final List<SourceFile> files = new ArrayList<>();
  private final List<FooterSummary> footers;
  private final ReadSettings settings;
  private final Engine engine;
  private final StructType schema;

  /** Reads every footer, as any file may have a column that the others lack. */
  public FolderSchema(Engine engine, List<SourceFile> given, Options options) throws IOException {
    this.engine = engine;
    this.settings = new ReadSettings(engine, options);
    this.footers = FooterSummary.of(engine, given, settings, true);
    for (int i = 0; i < given.size(); i++) {
      files.add(asMeant(given.get(i), footers.get(i).layout()));
    }
    List<StructField> fields = new ArrayList<>(List.of(stored().fields()));
    for (String column : partitionColumns()) {
      int at = ColumnNames.indexOf(new StructType(fields.toArray(new StructField[0])), column);
      if (at < 0) {
        fields.add(partition(column, Optional.empty()));
      } else {
        fields.set(at, partition(column, Optional.of(fields.get(at).dataType())));
      }
    }
    this.schema = Schemas.map(new StructType(fields.toArray(new StructField[0])), this::withLimits);
  }

  public StructType schema() {
    return schema;
  }

  public List<String> partitionColumns() {
    return List.copyOf(files.get(0).partition().keySet());
  }

  /** The partition columns of a table that has no rows, and so no subfolders to show them. */
  public List<String> plannedPartitionColumns() {
    return footers.size() == 1 && footers.get(0).rows == 0
        ? footers.get(0).layout().partitionedBy()
        : List.of();
  }

  /** Whether any file stores its timestamps as INT96. */
  public boolean hasInt96() {
    return footers.stream().anyMatch(footer -> footer.layout().hasInt96());
  }

  /** The rows, with these columns or with text in place of a partition column's type. */
  public ParquetData data(StructType columns) {
    return new ParquetData(engine, files, columns, settings, footers);
  }

  /** With the partition values that the file's writer meant by their names. */
  private static SourceFile asMeant(SourceFile file, FooterSummary.Layout layout) {
    Map<String, @Nullable String> partition = new LinkedHashMap<>(file.partition());
    partition.replaceAll(
        (column, text) -> {
          if (text == null || (text.equals("NULL") && layout.isByDuckDb())) {
            return null;
          }
          return Optional.ofNullable(layout.notes().get(column))
              .flatMap(FooterNotes::zone)
              .flatMap(zone -> PartitionValues.parse(text, DataTypes.TimestampType, zone))
              .map(Object::toString)
              .orElse(text);
        });
    return SourceFile.of(file.path(), file.length(), partition, file.rows(), null);
  }

  private StructType stored() {
    DataType all = footers.get(0).layout().schema();
    Set<StructType> seen = new HashSet<>();
    for (int i = 0; i < files.size(); i++) {
      StructType own = footers.get(i).layout().schema();
      try {
        all = seen.add(own) ? TypeUnion.union("", all, own) : all;
      } catch (IllegalArgumentException conflict) {
        throw TablewrightException.invalid(
                Storage.display(files.get(i).path()),
                conflict.getMessage() + " in the files before it",
                "Convert the files one by one, with a --schema")
            .causedBy(conflict);
      }
    }
    return (StructType) all;
  }

  /** It has the type that the files record, if that holds every value. Any other is a guess. */
  private StructField partition(String column, Optional<DataType> stored) {
    Set<String> texts =
        files.stream()
            .flatMap(file -> file.partitionColumn(column).map(file.partition()::get).stream())
            .collect(toSet());
    Set<DataType> noted =
        notes(column).stream()
            .flatMap(Optional::stream)
            .map(note -> FooterNotes.field(column, note).dataType())
            .collect(toSet());
    return (noted.size() == 1 ? noted.stream().findAny() : stored)
        .filter(type -> texts.stream().allMatch(text -> holds(type, text)))
        .map(type -> DataTypes.createStructField(column, type, true))
        .orElseGet(() -> DeclaredType.guessed(column, PartitionValues.guess(texts, settings.zone)));
  }

  /** Another writer may have put {@code zip=00501} beside the folders of a whole number. */
  private boolean holds(DataType type, String text) {
    return PartitionValues.parse(text, type, settings.zone)
        .filter(value -> !TypeUnion.isWhole(type) || value.toString().equals(text))
        .isPresent();
  }

  /** Limits hold only if every file was written under them. */
  private StructField withLimits(StructField column) {
    Set<Optional<String>> notes = notes(column.name());
    return notes.stream()
        .filter(note -> notes.size() == 1)
        .flatMap(Optional::stream)
        .map(note -> FooterNotes.field(column.name(), note))
        .filter(noted -> noted.dataType().equals(column.dataType()))
        .findAny()
        .orElse(column);
  }

  private Set<Optional<String>> notes(String column) {
    return footers.stream()
        .map(footer -> Optional.ofNullable(footer.layout().notes().get(column)))
        .collect(toSet());
  }
}
