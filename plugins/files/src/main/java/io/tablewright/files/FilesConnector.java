package io.tablewright.files;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.files.extract.Extract;
import io.tablewright.support.format.FormatConnector;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Finds the files of a table: one file, those that a glob matches, or those in a folder. */
final class FilesConnector implements PathConnector, CreatingConnector {
  private static final Pattern ENDINGS =
      Pattern.compile("(?is).*\\.((csv|tsv|psv|tab|txt)(\\.(gz|bz2|zst))?|zip|xls[xm]?)");

  /** As Hive names the files of a table or an export. */
  private static final Pattern HIVE_PART =
      Pattern.compile("\\d{5,}_\\d[^.]*(\\.(gz|bz2|zst))?|part-[^.]*(\\.(gz|bz2|zst))?");

  private final String connection;
  private final Context context;

  FilesConnector(String connection, Context context) {
    this.connection = connection;
    this.context = context;
  }

  @Override
  public Evidence evidence() {
    return Evidence.NAMED_FILES;
  }

  /** A folder is resolved through its files. */
  @Override
  public Optional<Table> recognize(Folder folder, Options options) {
    return Optional.empty();
  }

  @Override
  public Optional<Table> recognize(FileStatus file, Options options) {
    return hasKnownEnding(file) || isJson(file)
        ? table(file.getPath(), Map.of("", file), options)
        : Optional.empty();
  }

  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    Storage storage = context.engine().storage();
    Map<String, FileStatus> files = new TreeMap<>();
    Path path = storage.path(name);
    for (FileStatus match : storage.matches(path)) {
      String relative = FormatConnector.relative(path, match);
      if (match.isDirectory()) {
        addFilesIn(new Folder(storage, match.getPath()), relative, files);
      } else if (!isLockFile(match)) {
        files.put(relative, match);
      }
    }
    return table(path, files, options);
  }

  @Override
  public boolean writesFile(String name) {
    return Extract.writes(name);
  }

  @Override
  public Staged stageNew(String name, Data data, Options options) throws IOException {
    if (!writesFile(name)) {
      throw TablewrightException.invalid(
          name,
          "its ending names no format that can be written",
          "End it in .csv, .csv.gz, .xlsx or .jsonl");
    }
    return Extract.stage(context.engine().storage().path(name), false, data, options, context);
  }

  private void addFilesIn(Folder folder, String relative, Map<String, FileStatus> files)
      throws IOException {
    // Beside other files, JSON is their schema or a manifest.
    boolean readsJson = folder.visibleEntries().stream().noneMatch(FilesConnector::hasKnownEnding);
    for (FileStatus entry : folder.visibleEntries()) {
      String path = relative + "/" + entry.getPath().getName();
      if (Folder.isPartition(entry)) {
        addFilesIn(new Folder(context.engine().storage(), entry.getPath()), path, files);
      } else if (entry.isDirectory()) {
        // It may hold more of the table, or an archive of it: either guess could be wrong.
        throw TablewrightException.invalid(
            Storage.display(folder.path()),
            "it has a subfolder, " + entry.getPath().getName(),
            "Name the files with globs, such as 'FOLDER/*.csv' and 'FOLDER/*/*.csv'");
      } else if (!hasKnownEnding(entry)
          && !(readsJson && isJson(entry))
          && !HIVE_PART.matcher(entry.getPath().getName()).matches()) {
        context.say(
            "Skipping " + Storage.display(entry.getPath()) + ": not named as CSV or Excel.");
      } else if (!isLockFile(entry)) {
        files.put(path, entry);
      }
    }
  }

  private Optional<Table> table(Path path, Map<String, FileStatus> files, Options options) {
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(
            FilesTable.of(TableName.ofPath(connection, path), files, false, options, context));
  }

  private static boolean isJson(FileStatus file) {
    return HeaderSearch.JSON.matcher(file.getPath().getName()).matches();
  }

  private static boolean hasKnownEnding(FileStatus file) {
    return ENDINGS.matcher(file.getPath().getName()).matches();
  }

  /** Excel keeps one beside each workbook that is open. */
  private static boolean isLockFile(FileStatus file) {
    return file.getPath().getName().startsWith("~$");
  }
}
