package io.tablewright.support.parquet.read;

import static java.util.Objects.requireNonNull;

import com.google.auto.value.AutoValue;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.support.parquet.FooterNotes;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** As much of a file's footer as planning needs. */
final class FooterSummary implements Serializable {
  private static final long serialVersionUID = 1;

  /** A cluster reads more than these faster on its executors. */
  static final int MAX_ON_DRIVER = 1000;

  final long rows;

  /** The size of each row group, without compression. */
  final long[] bytes;

  private @Nullable Layout layout;

  /** What most files of a table have in common. */
  @AutoValue
  abstract static class Layout implements Serializable {
    private static final long serialVersionUID = 1;

    abstract StructType schema();

    abstract Map<String, String> notes();

    abstract List<String> partitionedBy();

    abstract boolean hasInt96();

    abstract boolean isByDuckDb();
  }

  private FooterSummary(
      SourceFile file, FileMetaData footer, ReadSettings settings, boolean withLayout) {
    this.rows = footer.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
    this.bytes = footer.getRow_groups().stream().mapToLong(RowGroup::getTotal_byte_size).toArray();
    if (withLayout) {
      FileColumns columns = new FileColumns(file.path(), footer, settings);
      this.layout =
          new AutoValue_FooterSummary_Layout(
              columns.schema(),
              FooterNotes.read(columns.notes),
              FooterNotes.partitionedBy(columns.notes),
              footer.getSchema().stream().anyMatch(column -> column.getType() == Type.INT96),
              columns.writer.startsWith("DuckDB"));
    }
  }

  static List<FooterSummary> of(
      Engine engine, List<SourceFile> files, ReadSettings settings, boolean withLayout)
      throws IOException {
    if (engine.isCluster() && files.size() > MAX_ON_DRIVER) {
      List<Work<FooterSummary>> works = new ArrayList<>();
      files.forEach(
          file ->
              works.add(
                  there -> new FooterSummary(file, file.footer(there), settings, withLayout)));
      return engine.map("Reading footers", Engine.Load.STORAGE, works);
    }
    Storage storage = engine.storage();
    Map<Layout, Layout> shared = new ConcurrentHashMap<>();
    return storage.each(
        files,
        file -> {
          FooterSummary footer =
              new FooterSummary(file, file.footer(storage), settings, withLayout);
          if (footer.layout != null) {
            footer.layout = shared.computeIfAbsent(footer.layout, first -> first);
          }
          return footer;
        });
  }

  Layout layout() {
    return requireNonNull(layout);
  }
}
