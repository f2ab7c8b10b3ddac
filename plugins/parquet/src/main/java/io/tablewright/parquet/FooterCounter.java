package io.tablewright.parquet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.table.Count;
import io.tablewright.support.parquet.ParquetFooter;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** Counts a Parquet table by the footers of its files. */
final class FooterCounter implements Work<List<Count>> {
  private static final long serialVersionUID = 1;

  private final ParquetFiles table;

  FooterCounter(ParquetFiles table) {
    this.table = table;
  }

  @Override
  public List<Count> run(Storage storage) throws IOException {
    table.requireWhole(storage);
    FileStatus first = table.files().get(0);
    ParquetFooter model = ParquetFooter.read(storage, first);
    List<Long> rest =
        storage.each(
            table.files().subList(1, table.files().size()),
            file -> {
              ParquetFooter footer = ParquetFooter.read(storage, file);
              if (Collections.disjoint(footer.columns(), model.columns())) {
                throw TablewrightException.invalid(
                    Storage.display(file.getPath()),
                    "it has no column in common with " + Storage.display(first.getPath()),
                    "They are different tables: name them one by one");
              }
              return footer.rows();
            });
    long rows = model.rows() + rest.stream().mapToLong(Long::longValue).sum();
    return List.of(
        Count.of(rows, Count.Method.FOOTER).toBuilder()
            .inFiles(table.files())
            .detail(othersNote())
            .build());
  }

  private @Nullable String othersNote() {
    return table.others().stream()
        .findFirst()
        .map(
            file ->
                "Files that are not Parquet are left out, such as "
                    + file.getPath().getName()
                    + ".")
        .orElse(null);
  }
}
