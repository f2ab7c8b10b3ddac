package io.tablewright.support.parquet.read;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.batch.Statistics;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Adds up what the footers and the partition values of all files prove of some columns. */
final class ExactStatistics {
  private ExactStatistics() {}

  static Map<String, Statistics> of(
      Engine engine, List<SourceFile> files, StructType columns, ReadSettings settings)
      throws IOException {
    List<Work<Map<String, Statistics>>> footers = new ArrayList<>();
    files.forEach(
        file -> footers.add(storage -> of(file, file.footer(storage), columns, settings)));
    List<Map<String, Statistics>> found =
        engine.isCluster() && files.size() > FooterSummary.MAX_ON_DRIVER
            ? engine.map("Reading footers", Engine.Load.STORAGE, footers)
            : engine.storage().each(footers, footer -> footer.run(engine.storage()));
    Map<String, Statistics> all = new HashMap<>();
    for (String name : columns.fieldNames()) {
      if (found.stream().allMatch(file -> file.containsKey(name))) {
        found.forEach(file -> all.merge(name, requireNonNull(file.get(name)), Statistics::plus));
      }
    }
    return all;
  }

  private static Map<String, Statistics> of(
      SourceFile file, FileMetaData footer, StructType columns, ReadSettings settings) {
    long rows = footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
    Map<String, ColumnStatistics> stored =
        ColumnStatistics.of(settings, file.path(), footer, List.of(columns.fields()));
    Map<String, Statistics> known = new HashMap<>();
    for (StructField field : columns.fields()) {
      // A text's bounds may have been cut short.
      boolean isOrdered =
          field.dataType() instanceof NumericType || field.dataType() instanceof DatetimeType;
      ColumnStatistics column = stored.get(field.name());
      if (file.partitionColumn(field.name()).isPresent()) {
        Object value = file.partitionValue(field, settings.zone);
        Object bound = isOrdered ? value : null;
        known.put(field.name(), Statistics.of(rows, value == null ? rows : 0, bound, bound));
      } else if (column != null && column.nulls().isPresent()) {
        known.put(
            field.name(),
            Statistics.of(
                rows,
                column.nulls().get(),
                isOrdered ? column.least().orElse(null) : null,
                isOrdered ? column.greatest().orElse(null) : null));
      }
    }
    return known;
  }
}
