package io.tablewright.hive;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.storage.Partitions;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/** The partitions that an exchange replaces. */
final class PartitionScope {
  private final List<Map<String, String>> chosen;
  private final Map<String, DataType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** With none chosen, it is the whole table. */
  PartitionScope(List<Map<String, String>> chosen, CatalogEntry table, StructType schema) {
    this.chosen = chosen;
    table.partitionColumns().forEach(column -> types.put(column, schema.apply(column).dataType()));
    for (Map<String, String> partition : chosen) {
      if (!partition.keySet().stream().allMatch(types::containsKey)) {
        throw TablewrightException.invalid(
            "--partition " + Partitions.path(partition),
            table.isPartitioned()
                ? "the table is partitioned by " + table.partitionColumns()
                : "the table has no partitions",
            "Name only its partition columns");
      }
    }
  }

  /** The opposite of {@link #toString}. */
  static List<Map<String, String>> parse(String text) {
    return text.lines().map(Partitions::parse).collect(toList());
  }

  boolean isWhole() {
    return chosen.isEmpty();
  }

  Dataset<Row> of(Dataset<Row> rows) {
    return isWhole() ? rows : rows.where(Partitions.contain(chosen, rows.schema()));
  }

  boolean contains(String path) {
    Set<Map.Entry<String, String>> values = meaning(Partitions.parse(path)).entrySet();
    return isWhole()
        || chosen.stream().anyMatch(some -> values.containsAll(meaning(some).entrySet()));
  }

  /**
   * The same for two paths that name one partition, such as {@code month=01} and {@code month=1}.
   */
  Map<String, String> meaning(Map<String, String> values) {
    Map<String, String> meant = new HashMap<>();
    values.forEach(
        (column, value) ->
            meant.put(
                column.toLowerCase(Locale.ROOT),
                types.get(column) instanceof NumericType && value.matches("[-+]?\\d+(\\.\\d*)?")
                    ? new BigDecimal(value).stripTrailingZeros().toPlainString()
                    : value));
    return meant;
  }

  @Override
  public String toString() {
    return chosen.stream().map(Partitions::path).collect(joining("\n"));
  }
}
