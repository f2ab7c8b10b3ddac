package io.tablewright.files;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.conform.Renames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A schema's names, which a header may write as words: {@code Emp Id} for {@code emp_id}. */
final class WantedNames {
  /** Not {@code %} and {@code #}, which say what a column holds. */
  private static final String GAP = "[\\s\\p{Z}\\p{P}&&[^%#]]++";

  /** A gap between two digits is the first group. It matters, as 1.1 is not 11. */
  private static final Pattern GAPS = Pattern.compile("(?<=\\d)(" + GAP + "(?=\\d))|" + GAP);

  private static final Pattern QUALIFIER = Pattern.compile("^([\\p{L}_]\\w*\\.)+(?=[\\p{L}_])");

  /** What is longer is no name, but a record that was split at the wrong delimiter. */
  private static final int LONGEST = 255;

  private final Set<String> keys;
  private final Map<String, List<String>> byOutline;

  private final Renames renames;

  WantedNames(List<String> names, Renames renames) {
    this.renames = renames;
    keys = keys(names);
    byOutline = names.stream().collect(groupingBy(WantedNames::outline));
  }

  /** The columns' names by a header's lines, in the schema's spelling where they have one. */
  List<String> of(List<Line> header) {
    int width = header.stream().mapToInt(line -> line.cells.size()).max().orElse(0);
    List<String> names = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      names.add(
          header.size() == 1 ? renames.apply(header.get(0).cell(column)) : choose(header, column));
    }
    // Hive's tools put the table's name before each column's.
    return respelled(
        respelled(names, name -> name), name -> QUALIFIER.matcher(name).replaceFirst(""));
  }

  /** A column goes by all its lines joined, or by the one that the schema has. */
  private String choose(List<Line> header, int column) {
    List<String> own =
        header.stream()
            .map(line -> line.cell(column))
            .filter(cell -> !cell.isEmpty())
            .collect(toList());
    List<String> parts = new ArrayList<>(own);
    // An upper name is written once, over the first of its columns.
    for (int left = column - 1;
        header.get(0).cell(column).isEmpty() && left >= 0 && !own.isEmpty();
        left--) {
      if (!header.get(0).cell(left).isEmpty()) {
        if (!header.get(header.size() - 1).cell(left).isEmpty()) {
          parts.add(0, header.get(0).cell(left));
        }
        break;
      }
    }
    String joined = String.join(" ", parts);
    Collections.reverse(own);
    return Stream.concat(Stream.of(joined), own.stream())
        .map(renames::apply)
        .filter(name -> byOutline.containsKey(outline(name)))
        .findFirst()
        .orElse(renames.apply(joined));
  }

  int matches(List<String> names) {
    return (int) names.stream().map(ColumnNames::key).filter(keys::contains).distinct().count();
  }

  /** A second column of one name gets a number, unless the schema needs to know which is meant. */
  List<String> distinct(List<String> names) {
    Set<String> all = keys(names);
    Set<String> seen = new HashSet<>();
    List<String> distinct = new ArrayList<>();
    for (String name : names) {
      String key = ColumnNames.key(name);
      String own = name;
      boolean isRepeated = !name.isEmpty() && !seen.add(key);
      if (isRepeated && renames.gives(name)) {
        throw TablewrightException.invalid(
            "--rename", "two columns would have one name, " + name, "Rename the other one too");
      }
      if (isRepeated && (!keys.contains(key) || keys.contains(key + "_2"))) {
        int number = 2;
        while (!all.add(key + "_" + number)) {
          number++;
        }
        own = renames.apply(name + "_" + number);
      }
      distinct.add(own);
    }
    return distinct;
  }

  /**
   * A header with the wanted name in place of each of which a part differs from it only in spaces
   * and punctuation, unless either could stand for another.
   */
  private List<String> respelled(List<String> header, UnaryOperator<String> part) {
    if (keys.isEmpty()) {
      return header;
    }
    Set<String> present = keys(header);
    List<String> names = new ArrayList<>(header);
    header.stream()
        .filter(name -> name.length() <= LONGEST && !keys.contains(ColumnNames.key(name)))
        .collect(groupingBy(name -> outline(part.apply(name))))
        .forEach(
            (outline, given) -> {
              List<String> meant =
                  byOutline.getOrDefault(outline, List.of()).stream()
                      .filter(name -> !present.contains(ColumnNames.key(name)))
                      .collect(toList());
              if (given.size() == 1 && meant.size() == 1 && !outline.isEmpty()) {
                names.set(header.indexOf(given.get(0)), meant.get(0));
              }
            });
    return names;
  }

  private static Set<String> keys(List<String> names) {
    return names.stream().map(ColumnNames::key).collect(toSet());
  }

  private static String outline(String name) {
    return GAPS.matcher(ColumnNames.key(name)).replaceAll(gap -> gap.group(1) == null ? "" : " ");
  }
}
