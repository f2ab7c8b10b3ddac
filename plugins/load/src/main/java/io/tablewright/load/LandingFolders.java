package io.tablewright.load;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Globs;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.format.FormatConnector;
import io.tablewright.support.storage.TableFormat;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Lists the files of a load's sources, and opens none of them. */
final class LandingFolders {
  private static final Pattern KIND = Pattern.compile("(?s)([A-Za-z][\\w-]+):.*");

  /** What programs call a file until it is complete, and Excel's lock. */
  private static final Pattern UNFINISHED =
      Pattern.compile(
          "(?is)~\\$.*|.*~|.*\\.(te?mp|part|partial|filepart|crdownload|download|uploading|inprogress)");

  /** What is delivered with data, and is none. */
  private static final Pattern COMPANION =
      Pattern.compile(
          "(?is)(readme|manifest)(\\.(txt|json))?|thumbs\\.db|.*\\.(md5|sha\\d*|crc|sig|asc|done|ok|ready|log|md|pdf)");

  private final Context context;
  private final Storage storage;
  private final Map<Path, LandedFile> files = new LinkedHashMap<>();

  private LandingFolders(Context context) {
    this.context = context;
    this.storage = context.engine().storage();
  }

  static List<LandedFile> list(List<String> sources, Context context) throws IOException {
    LandingFolders folders = new LandingFolders(context);
    for (String source : sources) {
      folders.add(source);
    }
    return List.copyOf(folders.files.values());
  }

  private void add(String source) throws IOException {
    Path path =
        context
            .tables()
            .path(source)
            .orElseThrow(
                () ->
                    TablewrightException.invalid(
                        source,
                        "it is a table, and load takes files",
                        "Name a folder, or use convert"));
    Matcher prefix = KIND.matcher(source);
    String kind =
        prefix.matches() && !prefix.group(1).equals(path.toUri().getScheme())
            ? prefix.group(1) + ":"
            : "";
    List<FileStatus> matches = storage.matches(path);
    Path base = path;
    while (Globs.isPattern(base)) {
      base = base.getParent();
    }
    if (matches.isEmpty() && storage.status(base).isEmpty()) {
      throw TablewrightException.invalid(
          source, Storage.display(base) + " does not exist", "Check the path");
    }
    for (FileStatus match : matches) {
      add(kind, match, FormatConnector.relative(path, match), match.getPath().equals(path));
    }
  }

  private void add(String kind, FileStatus entry, String relative, boolean isNamed)
      throws IOException {
    String name = entry.getPath().getName();
    if (entry.isFile()) {
      if (isNamed || !(UNFINISHED.matcher(name).matches() || COMPANION.matcher(name).matches())) {
        files.putIfAbsent(entry.getPath(), LandedFile.of(kind, entry, relative));
      }
      return;
    }
    Folder folder = new Folder(storage, entry.getPath());
    List<FileStatus> entries = folder.visibleEntries();
    Optional<TableFormat> owner = TableFormat.byMarker(storage, folder);
    if (owner.isPresent()) {
      throw new TablewrightException(
          Status.INVALID, Storage.display(folder.path()) + ": " + owner.get().whyNotFiles());
    }
    for (FileStatus inner : entries) {
      if (inner.isDirectory() && !Folder.isPartition(inner)) {
        // It may hold more of the feed, or an archive of it: either guess could be wrong.
        throw TablewrightException.invalid(
            Storage.display(folder.path()),
            "it has a subfolder, " + inner.getPath().getName(),
            "Name the files with globs, such as 'FOLDER/*.csv' and 'FOLDER/*/*.csv'");
      }
      add(kind, inner, relative + "/" + inner.getPath().getName(), false);
    }
  }
}
