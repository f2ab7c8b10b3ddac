package io.tablewright.parquet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.support.folder.Appends;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.parquet.read.FolderSchema;
import io.tablewright.support.parquet.read.SourceFile;
import io.tablewright.support.storage.FileTree;
import io.tablewright.support.storage.TableFormat;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** The data files of one Parquet table, as they were when it was found. */
@AutoValue
abstract class ParquetFiles implements Serializable {
  private static final long serialVersionUID = 1;

  private static final Pattern ENDING =
      Pattern.compile("(?i).*\\.(parquet|parq|pq)(\\.(gz|gzip|snappy|zstd?))?");

  /** Hive and Trino give their files no ending, and Spark's Hive writer a numbered one. */
  private static final Pattern NO_ENDING = Pattern.compile("[^.]*(\\.c?\\d+)?");

  /** What engines call the parts of a table: a counter, or a random id. */
  private static final Pattern PART_NAME =
      Pattern.compile(
          "(?i)(part|data|chunk)[-_.]?(\\w-)?\\d.*|\\d{5,}_\\d.*|.*\\p{XDigit}{8}-?\\p{XDigit}{4}.*");

  /** The table's folder, its one file, or the glob that matched. */
  abstract Path root();

  abstract List<FileStatus> files();

  /** Files beside them, such as a README, that are not Parquet. */
  abstract List<FileStatus> others();

  /** Folders beside them that are no partitions. A search finds their tables on their own. */
  abstract List<Path> subfolders();

  static ParquetFiles of(Path root, List<FileStatus> files) {
    return new AutoValue_ParquetFiles(root, List.copyOf(files), List.of(), List.of());
  }

  /** The files of a folder and its partitions. Nothing if it has none, or has tables below it. */
  static Optional<ParquetFiles> in(Storage storage, Folder folder) throws IOException {
    Optional<List<FileStatus>> listed = filesBelow(storage, folder, true);
    if (listed.isEmpty()) {
      return Optional.empty();
    }
    List<FileStatus> tree =
        Appends.whole(
            storage,
            folder.path(),
            listed.get(),
            () -> filesBelow(storage, new Folder(storage, folder.path()), true).orElse(List.of()));
    if (tree.isEmpty() && !listed.get().isEmpty()) {
      throw TablewrightException.failed(
          Storage.display(folder.path()),
          "it is being written, or a run died while it wrote it",
          "Try again; if it stays so, repeat that write");
    }
    Optional<FileStatus> unmarked =
        tree.stream()
            .filter(file -> named(file, NO_ENDING) && named(file, PART_NAME) && file.getLen() > 0)
            .findFirst();
    boolean unmarkedAreParquet = unmarked.isPresent() && isParquet(storage, unmarked.get());
    Map<Boolean, List<FileStatus>> isData =
        tree.stream()
            .collect(
                Collectors.partitioningBy(
                    file ->
                        named(file, ENDING)
                            || (unmarkedAreParquet
                                && named(file, NO_ENDING)
                                && named(file, PART_NAME))));
    List<FileStatus> data = requireNonNull(isData.get(true));
    List<Path> subfolders =
        folder.visibleEntries().stream()
            .filter(entry -> entry.isDirectory() && !Folder.isInner(entry))
            .map(FileStatus::getPath)
            .collect(toList());
    return data.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new AutoValue_ParquetFiles(
                folder.path(), data, requireNonNull(isData.get(false)), subfolders));
  }

  /** The files that a glob matches, if it matches any. */
  static Optional<ParquetFiles> matching(Storage storage, Path glob) throws IOException {
    List<FileStatus> files =
        Appends.whole(storage, glob.getParent(), storage.glob(glob), () -> storage.glob(glob));
    if (files.stream().anyMatch(FileStatus::isDirectory)) {
      throw TablewrightException.invalid(
          Storage.display(glob), "it matches folders", "Name one folder, or match files only");
    }
    return files.isEmpty() ? Optional.empty() : Optional.of(of(glob, files));
  }

  /** Reads the footers, for the columns and the rows. */
  FolderSchema schema(Engine engine, Options options) throws IOException {
    requireAlone(engine.storage());
    return new FolderSchema(
        engine,
        files().stream().map(file -> SourceFile.of(relative(file), file)).collect(toList()),
        options);
  }

  /** A file's path within the table's folder. It is empty for one that was named or matched. */
  String relative(FileStatus file) {
    String top = root().toUri().getPath() + "/";
    String path = file.getPath().toUri().getPath();
    return path.startsWith(top) ? path.substring(top.length()) : "";
  }

  /** Refuses to pass over Parquet files that may be the table's too. */
  private void requireAlone(Storage storage) throws IOException {
    List<FileStatus> rest = new ArrayList<>(others());
    for (Path folder : subfolders()) {
      rest.addAll(FileTree.visible(storage, folder).values());
    }
    for (FileStatus file : rest) {
      if (ParquetFooter.hasMagic(storage, file)) {
        throw TablewrightException.invalid(
            Storage.display(root()),
            "it also holds "
                + Storage.display(file.getPath())
                + ", which is Parquet too, but not named or placed as its other files are",
            "Move it out of the table or in among them, or name the table's files by a glob");
      }
    }
  }

  static boolean isParquet(Storage storage, FileStatus file) throws IOException {
    return named(file, ENDING) || (named(file, NO_ENDING) && ParquetFooter.hasMagic(storage, file));
  }

  /**
   * Whether these are the parts of one table, rather than tables of one file each that share a
   * folder. Where their names do not tell, their columns do.
   */
  boolean lookLikeOneTable(Storage storage) throws IOException {
    if (files().stream().allMatch(file -> named(file, PART_NAME) || !isInRoot(file))) {
      return true;
    }
    if (files().size() == 1) {
      return new Folder(storage, root())
          .visibleEntries().stream().noneMatch(FileStatus::isDirectory);
    }
    try {
      return Set.copyOf(storage.each(files(), file -> ParquetFooter.read(storage, file).columns()))
              .size()
          == 1;
    } catch (TablewrightException damaged) {
      // Taken one by one, the damaged file fails under its own name.
      return false;
    }
  }

  /**
   * Refuses a layout whose rows Spark would drop without a word, and files that belong to a table
   * of another format further up.
   */
  void requireWhole(Storage storage) throws IOException {
    String table = Storage.display(root());
    Optional<FileStatus> stranger =
        others().stream().filter(file -> named(file, PART_NAME) && file.getLen() > 0).findFirst();
    if (stranger.isPresent()) {
      throw TablewrightException.invalid(
          table,
          "it also holds data that is not Parquet, such as " + stranger.get().getPath().getName(),
          "Move those files out of the table");
    }
    if (files().stream().map(ParquetFiles::partitionColumns).distinct().count() > 1) {
      throw TablewrightException.invalid(
          table,
          "its files are not all partitioned by the same columns",
          "Name its parts one by one");
    }
    boolean isPart =
        files().get(0).getPath().equals(root()) || isGlob(root()) || isInnerFolder(root());
    for (Path above = root().getParent(); isPart && above != null; above = above.getParent()) {
      Optional<TableFormat> format =
          isGlob(above)
              ? Optional.empty()
              : TableFormat.byMarker(storage, new Folder(storage, above));
      if (format.isPresent()) {
        throw new TablewrightException(Status.INVALID, table + ": " + format.get().whyNotFiles());
      }
      isPart = isInnerFolder(above);
    }
  }

  private static boolean isGlob(Path path) {
    return path.toString().contains("*");
  }

  private static boolean isInnerFolder(Path folder) {
    return folder.getName().contains("=") || folder.getName().equals("data");
  }

  private static List<String> partitionColumns(FileStatus file) {
    List<String> columns = new ArrayList<>();
    Path folder = file.getPath().getParent();
    while (Folder.isBranch(folder)) {
      folder = folder.getParent();
    }
    for (Path up = folder; up.getName().indexOf('=') > 0; up = up.getParent()) {
      columns.add(up.getName().substring(0, up.getName().indexOf('=')).toLowerCase(Locale.ROOT));
    }
    return columns;
  }

  private boolean isInRoot(FileStatus file) {
    return file.getPath().getParent().equals(root());
  }

  private static Optional<List<FileStatus>> filesBelow(
      Storage storage, Folder folder, boolean isRoot) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    List<Folder> partitions = new ArrayList<>();
    for (FileStatus entry : folder.visibleEntries()) {
      if (Folder.isInner(entry)) {
        partitions.add(new Folder(storage, entry.getPath()));
      } else if (entry.isFile()) {
        files.add(entry);
      } else if (!isRoot) {
        return Optional.empty();
      }
    }
    if (!isRoot && TableFormat.of(storage, folder).isPresent()) {
      return Optional.empty();
    }
    for (Optional<List<FileStatus>> below :
        storage.each(partitions, each -> filesBelow(storage, each, false))) {
      if (below.isEmpty()) {
        return below;
      }
      files.addAll(below.get());
    }
    return Optional.of(files);
  }

  private static boolean named(FileStatus file, Pattern pattern) {
    return pattern.matcher(file.getPath().getName()).matches();
  }
}
