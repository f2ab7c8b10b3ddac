package io.tablewright.delta.log;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.FileCountableTable.QueryNeededException;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.read.SourceFile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The definition and the live files of one version, or some of those files. */
public final class Manifest {
  private final Path table;
  private final Definition definition;
  private final Snapshot whole;
  private final Map<Path, DataFile> files = new TreeMap<>();

  private Manifest(Path table, Definition definition, Snapshot whole, Stream<DataFile> files) {
    this.table = table;
    this.definition = definition;
    this.whole = whole;
    files.forEach(file -> this.files.put(file.location(table), file));
  }

  /** Nothing if the log has a feature or a type that only Delta's own reader knows. */
  public static Optional<Manifest> of(Storage storage, LogListing log, long version) {
    try {
      Snapshot snapshot = new Replay(storage, log, version, version).rebuild();
      Manifest manifest =
          new Manifest(log.table(), snapshot.definition(), snapshot, snapshot.files().stream());
      if (manifest.size() < snapshot.files().size()) {
        throw TablewrightException.failed(
            Storage.display(log.table()),
            "its log lists a data file twice",
            "Restore the table to an earlier version");
      }
      return Optional.of(manifest);
    } catch (QueryNeededException | IllegalArgumentException unknownFeatureOrType) {
      return Optional.empty();
    }
  }

  public Definition definition() {
    return definition;
  }

  /** The rows, under the names that the files have for the columns. */
  public ParquetData read(Engine engine, Options options) {
    List<String> partitionColumns = definition.storedPartitionColumns();
    List<SourceFile> sources = new ArrayList<>();
    files.forEach(
        (path, file) ->
            sources.add(
                SourceFile.of(
                    path,
                    file.bytes(),
                    partition(file, partitionColumns),
                    file.records(),
                    deletions(table, path, file.vector(), file.records()))));
    return ParquetData.of(engine, sources, definition.readSchema(), options);
  }

  /** How many rows the files have that no deletion vector removes. */
  public long liveRows() {
    return files.values().stream().mapToLong(file -> file.records() - file.deleted()).sum();
  }

  private static SourceFile.@Nullable Deletions deletions(
      Path table, Path file, @Nullable DeletionVector vector, long rows) {
    return vector == null ? null : storage -> vector.positions(storage, table, file, rows);
  }

  /** For each file, the texts of the partition columns by their stored names, and null for NULL. */
  public Map<Path, Map<String, @Nullable String>> partitionValues() {
    List<String> columns = definition.storedPartitionColumns();
    Map<Path, Map<String, @Nullable String>> values = new LinkedHashMap<>();
    files.forEach((path, file) -> values.put(path, partition(file, columns)));
    return values;
  }

  static Map<String, @Nullable String> partition(DataFile file, List<String> columns) {
    Map<String, String> logged = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    logged.putAll(file.partition());
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    // The protocol takes an empty text for NULL too.
    columns.forEach(
        column -> values.put(column, StringUtils.defaultIfEmpty(logged.get(column), null)));
    return values;
  }

  public boolean hasDeletedRows() {
    return files.values().stream().anyMatch(file -> file.vector() != null);
  }

  /** Whether a writer of this id has committed. */
  public boolean hasTransaction(String id) {
    return whole.hasTransaction(id);
  }

  public int size() {
    return files.size();
  }

  /**
   * The files that give the same rows in both. There are none if a column of one name is stored in
   * another way, as after it was dropped and added again.
   */
  public Manifest sharedWith(Manifest other) {
    Map<String, StructField> theirs = other.storedByName();
    boolean alike =
        definition.partitionColumns().equals(other.definition.partitionColumns())
            && storedByName().entrySet().stream()
                .allMatch(
                    own ->
                        theirs.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()));
    return keeping(
        (path, file) -> {
          DataFile same = other.files.get(path);
          return alike
              && same != null
              && Objects.equals(same.vector(), file.vector())
              && same.partition().equals(file.partition());
        });
  }

  private Map<String, StructField> storedByName() {
    Map<String, StructField> stored = new HashMap<>();
    Iterator<StructField> fields = List.of(definition.readSchema().fields()).iterator();
    for (String name : definition.declared().fieldNames()) {
      stored.put(ColumnNames.key(name), fields.next());
    }
    return stored;
  }

  public Manifest without(Manifest other) {
    return keeping((path, file) -> !other.files.containsKey(path));
  }

  public Manifest only(Set<Path> paths) {
    return keeping((path, file) -> paths.contains(path));
  }

  Collection<DataFile> files() {
    return files.values();
  }

  private Manifest keeping(BiPredicate<Path, DataFile> kept) {
    return new Manifest(
        table,
        definition,
        whole,
        files.entrySet().stream()
            .filter(file -> kept.test(file.getKey(), file.getValue()))
            .map(Map.Entry::getValue));
  }
}
