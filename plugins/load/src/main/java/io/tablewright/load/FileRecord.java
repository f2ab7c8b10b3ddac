package io.tablewright.load;

import static java.util.stream.Collectors.groupingBy;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table's record of loads: a line for each file, and one for each column's currency sign. */
final class FileRecord {
  private static final String SIGN = "sign\t";

  final List<String> lines;

  private final List<LoadedFile> all = new ArrayList<>();
  private final Map<String, LoadedFile> latest = new HashMap<>();
  private final Map<String, String> signs = new HashMap<>();

  FileRecord(List<String> lines) {
    this.lines = lines;
    for (String line : lines) {
      if (line.startsWith(SIGN)) {
        String[] fields = line.split("\t", 3);
        signs.put(fields[2], fields[1]);
      } else {
        all.add(LoadedFile.parse(line));
      }
    }
    all.forEach(file -> latest.put(file.name(), file));
  }

  /** What was last loaded from a file's path. */
  Optional<LoadedFile> at(LandedFile file) {
    return Optional.ofNullable(latest.get(file.name()));
  }

  /** Also those whose path has had other content since. */
  Map<String, List<LoadedFile>> byDigest() {
    return all.stream().collect(groupingBy(LoadedFile::digest));
  }

  /**
   * The lines for the signs that are new. To drop a second sign would lose what tells amounts
   * apart.
   */
  List<String> signLines(Map<LandedFile, Tally> tallies) {
    Map<String, String> known = new HashMap<>(signs);
    List<String> added = new ArrayList<>();
    tallies.forEach(
        (file, tally) ->
            tally
                .currencies()
                .forEach(
                    (column, sign) -> {
                      String name = column.replaceAll("\\s", " ");
                      String before = known.putIfAbsent(name, sign);
                      if (before == null) {
                        added.add(SIGN + sign + "\t" + name);
                      } else if (!before.equals(sign)) {
                        throw TablewrightException.invalid(
                            file.name(),
                            "column "
                                + column
                                + " mixes currencies, "
                                + sign
                                + " with the "
                                + before
                                + " of an earlier file",
                            "Put the currency in a column of its own");
                      }
                    }));
    return added;
  }
}
