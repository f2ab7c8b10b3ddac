package io.tablewright.parquet;
import io.tablewright.api.table.Data;
import io.tablewright.api.batch.Scan;

import io.tablewright.api.engine.Engine;
import io.tablewright.support.Sql;
import io.tablewright.support.parquet.Partitioning;
import io.tablewright.support.scan.ParquetInput;
import io.tablewright.support.scan.PartitionValues;
import io.tablewright.support.workspace.Partitions;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of a Parquet table's files. */
final class ParquetData implements Data {
  private static final int MAX_FOOTERS_ON_DRIVER = 1000;

  private final ParquetFiles table;
  private final Engine engine;
  private @Nullable ParquetInput input;
  private @Nullable Dataset<Row> dataset;

  ParquetData(ParquetFiles table, Engine engine) {
    this.table = table;
    this.engine = engine;
  }

  @Override
  public StructType schema() throws IOException {
    Optional<StructType> known = schemaInFooters();
    return known.isPresent() ? known.get() : dataset().schema();
  }

  @Override
  public Optional<Scan> scan(StructType columns) throws IOException {
    // Spark may have read a partition's name in some other way.
    return isPartitioned() && schemaInFooters().isEmpty()
        ? Optional.empty()
        : input().scan(columns, partitions());
  }

  @Override
  public synchronized Dataset<Row> dataset() throws IOException {
    if (dataset == null) {
      // Without merging, Spark takes one file's columns and drops the others' in silence.
      DataFrameReader reader = engine.spark().read().option("mergeSchema", true);
      schemaInFooters().ifPresent(reader::schema);
      if (isPartitioned()) {
        reader.option("basePath", table.root().toString());
      }
      String[] paths =
          table.files().stream()
              .map(file -> Sql.literalPath(file.getPath()))
              .toArray(String[]::new);
      Dataset<Row> inferred = reader.parquet(paths);
      dataset =
          Partitioning.restoreTypes(inferred.schema())
              .map(schema -> reader.schema(schema).parquet(paths))
              .orElse(inferred);
    }
    return dataset;
  }

  /** A cluster reads very many footers faster on its executors. */
  private Optional<StructType> schemaInFooters() throws IOException {
    return engine.isCluster() && table.files().size() > MAX_FOOTERS_ON_DRIVER
        ? Optional.empty()
        : input().schema().flatMap(partitions()::appendTo);
  }

  private PartitionValues partitions() {
    if (!isPartitioned()) {
      return PartitionValues.NONE;
    }
    Set<String> columns = new LinkedHashSet<>();
    Map<Path, Map<String, String>> values = new HashMap<>();
    for (FileStatus file : table.files()) {
      String folder = file.getPath().getParent().toString();
      Map<String, String> named =
          Partitions.parse(folder.substring(table.root().toString().length()));
      columns.addAll(named.keySet());
      named.values().removeIf(Partitions.NULL::equals);
      values.put(file.getPath(), named);
    }
    return new PartitionValues(List.copyOf(columns), values);
  }

  private boolean isPartitioned() {
    return table.files().get(0).getPath().getParent().toString().startsWith(table.root() + "/");
  }

  private synchronized ParquetInput input() throws IOException {
    if (input == null) {
      Map<Path, Long> lengths = new LinkedHashMap<>();
      table.files().forEach(file -> lengths.put(file.getPath(), file.getLen()));
      input = ParquetInput.of(engine, lengths);
    }
    return input;
  }
}
