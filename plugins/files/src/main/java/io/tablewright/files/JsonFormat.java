package io.tablewright.files;

import static java.util.stream.Collectors.toUnmodifiableList;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.format.FileFormat;
import java.util.List;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;

/**
 * JSON Lines, which is typed as CSV is. A .json file in a lake may be anything, unless it is a
 * part.
 */
final class JsonFormat implements FileFormat {
  static final List<Option<?>> OPTIONS =
      Stream.concat(
              Stream.of(FilesConnectorFactory.ENCODING, FilesConnectorFactory.SKIP_FOOTER),
              SourceReader.OPTIONS.stream())
          .collect(toUnmodifiableList());

  @Override
  public boolean claims(FileStatus file, boolean isPart, Storage storage) {
    Matcher name = HeaderSearch.JSON.matcher(file.getPath().getName());
    return name.matches() && (isPart || !name.group(1).equalsIgnoreCase("json"));
  }

  @Override
  public Table table(
      TableName name, SortedMap<String, FileStatus> files, Options options, Context context) {
    return FilesTable.of(name, files, true, options, context);
  }
}
