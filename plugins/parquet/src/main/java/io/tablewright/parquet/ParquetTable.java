package io.tablewright.parquet;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountScope;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.FileCountableTable;
import io.tablewright.api.table.TableName;
import io.tablewright.support.parquet.read.FolderSchema;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A Parquet file, or a folder of them. */
final class ParquetTable extends ParquetFolder implements FileCountableTable {
  private final ParquetFiles files;

  ParquetTable(TableName name, ParquetFiles files, Options options, Context context) {
    super(name, files.root(), options, context);
    this.files = files;
  }

  /** Its files too, as they may be links that lead out of the folder. */
  @Override
  public List<Path> paths() {
    return Stream.concat(Stream.of(files.root()), files.files().stream().map(FileStatus::getPath))
        .collect(toList());
  }

  @Override
  Optional<ParquetFiles> listed() {
    return Optional.of(files);
  }

  @Override
  public Data read() throws IOException {
    files.requireWhole(context.engine().storage());
    FolderSchema folder = schemaOf(files);
    return folder.data(folder.schema());
  }

  @Override
  public Work<List<Count>> counter(CountScope scope) {
    return new FooterCounter(files);
  }
}
