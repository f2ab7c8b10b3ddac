package io.tablewright.core.table;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.connector.PathConnector.Evidence;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Asks the path connectors what lies at a path, or anywhere below it. */
final class LakeSearch {
  /** Deeper than any lake is laid out. */
  private static final int MAX_DEPTH = 100;

  private final Storage storage;
  private final List<PathConnector> connectors;
  private final Options options;
  private final Predicate<Path> isTable;
  private final UnclaimedFiles unclaimed = new UnclaimedFiles();

  LakeSearch(
      Storage storage, List<PathConnector> connectors, Options options, Predicate<Path> isTable) {
    this.storage = storage;
    this.connectors = connectors;
    this.options = options;
    this.isTable = isTable;
  }

  /** The one table that a path or a glob is as a whole. An empty folder is no table yet. */
  Optional<Table> tableAt(String text) throws IOException {
    Path path = storage.path(text);
    Optional<FileStatus> literal = storage.status(path);
    List<FileStatus> parts = literal.isPresent() ? List.of(literal.get()) : storage.glob(path);
    if (literal.isPresent()) {
      Folder folder = new Folder(storage, path);
      for (PathConnector connector : connectors) {
        Optional<Table> table = recognize(connector, literal.get(), folder);
        if (table.isPresent()) {
          return table;
        }
      }
      parts = literal.get().isDirectory() ? folder.visibleEntries() : parts;
    }
    if (parts.isEmpty()) {
      return literal.isPresent() ? Optional.empty() : interrupted(path);
    }
    while (parts.stream().noneMatch(FileStatus::isFile)
        && parts.stream().anyMatch(Folder::isPartition)) {
      List<FileStatus> below = new ArrayList<>();
      for (FileStatus partition : parts) {
        below = below.isEmpty() ? new Folder(storage, partition.getPath()).visibleEntries() : below;
      }
      parts = below;
    }
    // Files that a search would tell apart are one table where the user names them as one.
    for (PathConnector connector : connectors) {
      for (FileStatus part : parts) {
        if (part.isFile() && connector.recognize(part, options).isPresent()) {
          return connector.resolve(text, options);
        }
      }
    }
    throw TablewrightException.invalid(
        text,
        "it holds something that is not one table of a known kind",
        "Name a table's own file or folder, or say its kind, as in parquet:PATH");
  }

  /** Every table at or below a path, or the paths that a glob matches. */
  List<Table> tablesUnder(String text) throws IOException {
    Path path = storage.path(text);
    List<FileStatus> roots = storage.matches(path);
    return roots.isEmpty()
        ? interrupted(path).stream().collect(toList())
        : flatten(storage.each(roots, root -> visit(root, List.of())));
  }

  /** What {@link #tablesUnder} has found beside its tables. */
  UnclaimedFiles unclaimed() {
    return unclaimed;
  }

  /** The table that is missing from its path because a run died while replacing it. */
  private Optional<Table> interrupted(Path path) throws IOException {
    for (PathConnector connector : connectors) {
      Optional<Table> table = connector.interrupted(path, options);
      if (table.isPresent()) {
        return table;
      }
    }
    return Optional.empty();
  }

  /** The tables at or below {@code entry}, which was reached through the folders {@code above}. */
  private List<Table> visit(FileStatus entry, List<Path> above) {
    Folder folder = new Folder(storage, entry.getPath());
    boolean isNamed =
        above.isEmpty()
            || (isTable.test(entry.getPath()) && !UnclaimedFiles.isPart(entry.getPath()));
    try {
      for (PathConnector connector : connectors) {
        if (connector.evidence() == Evidence.NAMED_FILES && (!isNamed || entry.isDirectory())) {
          continue;
        }
        Optional<Table> table = recognize(connector, entry, folder);
        if (table.isPresent()) {
          List<Table> found = new ArrayList<>(List.of(table.get()));
          boolean ownsAll =
              connector.evidence() == Evidence.MARKER || table.get() instanceof BrokenTable;
          if (entry.isDirectory() && !ownsAll) {
            boolean hasOthers =
                folder.visibleEntries().stream()
                    .anyMatch(sub -> UnclaimedFiles.isTable(sub.getPath()));
            Set<Path> own = hasOthers ? Set.copyOf(table.get().paths()) : Set.of();
            found.addAll(
                descend(
                    folder,
                    above,
                    sub ->
                        sub.isDirectory()
                            ? !Folder.isInner(sub)
                            : UnclaimedFiles.isTable(sub.getPath())
                                && !own.contains(sub.getPath())));
          }
          return found;
        }
      }
      if (entry.isDirectory()) {
        return descend(folder, above, any -> true);
      }
      unclaimed.add(entry);
      return List.of();
    } catch (IOException | RuntimeException failure) {
      return List.of(BrokenTable.of(TableName.ofPath("", entry.getPath()), failure));
    }
  }

  private List<Table> descend(Folder folder, List<Path> above, Predicate<FileStatus> wanted)
      throws IOException {
    if (above.size() >= MAX_DEPTH) {
      throw new IOException("Folders are nested more than " + MAX_DEPTH + " deep here");
    }
    List<Path> trail = new ArrayList<>(above);
    trail.add(real(folder.path()));
    List<FileStatus> entries = new ArrayList<>();
    for (FileStatus entry : folder.visibleEntries()) {
      if (wanted.test(entry) && !(entry.isDirectory() && trail.contains(real(entry.getPath())))) {
        entries.add(entry);
      }
    }
    return flatten(storage.each(entries, entry -> visit(entry, trail)));
  }

  private Optional<Table> recognize(PathConnector connector, FileStatus entry, Folder folder)
      throws IOException {
    return entry.isDirectory()
        ? connector.recognize(folder, options)
        : connector.recognize(entry, options);
  }

  /** Sees through local links, so that one that leads back up is not followed for ever. */
  private static Path real(Path folder) throws IOException {
    URI uri = folder.toUri();
    return "file".equals(uri.getScheme())
        ? new Path("file", null, new File(uri.getPath()).getCanonicalPath())
        : folder;
  }

  private static List<Table> flatten(List<List<Table>> groups) {
    return groups.stream().flatMap(List::stream).collect(toList());
  }
}
