package io.tablewright.support.format;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.storage.Partitions;
import io.tablewright.support.storage.TableFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The connector for a {@link FileFormat}: a file, a glob, or a folder with its partitions. */
public final class FormatConnector implements PathConnector {
  /** What may lie beside a table's files, and is no table itself. */
  private static final Pattern DOCUMENT =
      Pattern.compile("(?is)readme.*|manifest.*|.*\\.(md|avsc|html?|pdf|log)");

  private final String connection;
  private final FileFormat format;
  private final Context context;
  private final Storage storage;

  public FormatConnector(String connection, FileFormat format, Context context) {
    this.connection = connection;
    this.format = format;
    this.context = context;
    this.storage = context.engine().storage();
  }

  /** The path of a glob's match from where the glob begins, so that its partitions count. */
  public static String relative(Path glob, FileStatus match) {
    List<String> names = new ArrayList<>();
    Path folder = match.getPath();
    for (Path part = glob;
        !part.toUri().getPath().equals(folder.toUri().getPath())
            && !part.isRoot()
            && !folder.isRoot();
        part = part.getParent()) {
      names.add(0, folder.getName());
      folder = folder.getParent();
    }
    return String.join("/", names);
  }

  @Override
  public Evidence evidence() {
    return Evidence.DATA_FILES;
  }

  /** Files with names of their own are tables of their own, unless the user names their folder. */
  @Override
  public Optional<Table> recognize(Folder folder, Options options) throws IOException {
    SortedMap<String, FileStatus> files = new TreeMap<>();
    boolean isTable =
        collect(folder, "", true, files).isEmpty()
            && !files.isEmpty()
            && TableFormat.of(storage, folder).isEmpty();
    return isTable ? table(folder.path(), files, options) : Optional.empty();
  }

  @Override
  public Optional<Table> recognize(FileStatus file, Options options) throws IOException {
    return format.claims(file, Folder.isPart(file.getPath()), storage)
        ? table(file.getPath(), new TreeMap<>(Map.of("", file)), options)
        : Optional.empty();
  }

  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    Path path = storage.path(name);
    SortedMap<String, FileStatus> files = new TreeMap<>();
    for (FileStatus match : storage.matches(path)) {
      if (match.isFile()) {
        files.put(relative(path, match), match);
        continue;
      }
      Folder folder = new Folder(storage, match.getPath());
      Optional<TableFormat> owner = TableFormat.of(storage, folder);
      if (owner.isPresent()) {
        throw new TablewrightException(Status.INVALID, name + ": " + owner.get().whyNotFiles());
      }
      Optional<FileStatus> stranger = collect(folder, relative(path, match), false, files);
      if (stranger.isPresent()) {
        throw TablewrightException.invalid(
            name,
            "it also holds "
                + Storage.display(stranger.get().getPath())
                + ", which is no "
                + connection
                + " file of its own",
            "Move that away, or name the table's files by a glob");
      }
    }
    return table(path, files, options);
  }

  /** Adds the files of a folder and its partitions, up to the first entry that does not belong. */
  private Optional<FileStatus> collect(
      Folder folder, String relative, boolean partsOnly, Map<String, FileStatus> files)
      throws IOException {
    for (FileStatus entry : folder.visibleEntries()) {
      String name = entry.getPath().getName();
      Optional<FileStatus> stranger = Optional.empty();
      if (Folder.isInner(entry)) {
        stranger =
            collect(new Folder(storage, entry.getPath()), relative + "/" + name, false, files);
      } else if (entry.isDirectory()) {
        stranger = Optional.of(entry);
      } else if (entry.getLen() > 0 && !DOCUMENT.matcher(name).matches()) {
        boolean belongs =
            (!partsOnly || Folder.isPart(entry.getPath())) && format.claims(entry, true, storage);
        files.put(relative + "/" + name, entry);
        stranger = belongs ? stranger : Optional.of(entry);
      }
      if (stranger.isPresent()) {
        return stranger;
      }
    }
    return Optional.empty();
  }

  private Optional<Table> table(Path path, SortedMap<String, FileStatus> files, Options options) {
    TableName name = TableName.ofPath(connection, path);
    if (files.keySet().stream()
            .map(file -> Partitions.parse(Partitions.of(file)).keySet())
            .distinct()
            .count()
        > 1) {
      throw TablewrightException.invalid(
          name,
          "its files are not all partitioned by the same columns",
          "Name its parts one by one");
    }
    return files.isEmpty()
        ? Optional.empty()
        : Optional.of(format.table(name, files, options, context));
  }
}
