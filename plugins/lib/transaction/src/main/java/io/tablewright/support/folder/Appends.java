package io.tablewright.support.folder;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Keeps readers from seeing a part of an append. Each file of an append says in its name which
 * exchange moved it in, and with how many others: {@code part-0-EXCHANGE-of-3.parquet}. So a
 * listing shows by itself that it holds whole appends, and only one that does not costs a further
 * request.
 */
public final class Appends {
  private static final String OF = "-of-";
  private static final Pattern MARK = Pattern.compile("-([0-9a-f]{16})" + OF + "(\\d{1,9})(\\.|$)");

  private Appends() {}

  /** The name that a staged file takes in the table. The ending stays, as it tells the format. */
  public static String mark(String name, String exchange, int files) {
    int ending = name.contains(".") ? name.indexOf('.') : name.length();
    return files == 1
        ? name
        : name.substring(0, ending) + "-" + exchange + OF + files + name.substring(ending);
  }

  /** The exchange that moved a file in, if it came with others. */
  public static Optional<String> exchangeOf(Path file) {
    return markOf(file).map(mark -> mark.group(1));
  }

  private static Optional<Matcher> markOf(Path file) {
    String name = file.getName();
    return name.contains(OF)
        ? Optional.of(MARK.matcher(name)).filter(Matcher::find)
        : Optional.empty();
  }

  /**
   * A table's files, without those of an append that is under way or has died halfway.
   *
   * @param table its folder, which for a catalog table need not hold all of the files
   * @param again lists them anew
   */
  public static List<FileStatus> whole(
      Storage storage, Path table, List<FileStatus> listed, Storage.Request<List<FileStatus>> again)
      throws IOException {
    // Such an append ended during the listing, or someone has deleted some of its files since.
    Set<String> ended = new HashSet<>();
    for (List<FileStatus> files = listed; ; files = again.call()) {
      Map<String, Path> partial = partial(files);
      partial.keySet().removeAll(ended);
      if (partial.isEmpty()) {
        return files;
      }
      Set<Path> tables = new HashSet<>(Set.of(table));
      partial.values().forEach(file -> tables.addAll(tablesAbove(file)));
      Set<String> pending = new HashSet<>();
      storage
          .each(tables, folder -> FileMove.pending(storage.fileSystem(folder), folder))
          .forEach(moves -> pending.addAll(moves.keySet()));
      if (pending.containsAll(partial.keySet())) {
        return files.stream()
            .filter(file -> exchangeOf(file.getPath()).filter(partial::containsKey).isEmpty())
            .collect(toList());
      }
      partial.keySet().removeAll(pending);
      ended.addAll(partial.keySet());
    }
  }

  /** The folders that may be a file's table: its own, and those above a partition's. */
  static List<Path> tablesAbove(Path file) {
    List<Path> folders = new ArrayList<>(List.of(file.getParent()));
    for (Path up = file.getParent(); up.getName().contains("="); up = up.getParent()) {
      folders.add(up.getParent());
    }
    return folders;
  }

  /** One file of each append that lacks others. */
  private static Map<String, Path> partial(List<FileStatus> files) {
    Map<String, Path> partial = new HashMap<>();
    Map<String, Integer> seen = new HashMap<>();
    for (FileStatus file : files) {
      markOf(file.getPath())
          .ifPresent(
              mark -> {
                if (seen.merge(mark.group(1), 1, Integer::sum) < Integer.parseInt(mark.group(2))) {
                  partial.put(mark.group(1), file.getPath());
                } else {
                  partial.remove(mark.group(1));
                }
              });
    }
    return partial;
  }
}
