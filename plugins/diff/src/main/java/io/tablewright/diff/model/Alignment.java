package io.tablewright.diff.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.ColumnNames;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Matches the columns of two tables by name, and checks the columns that a comparison names. */
public final class Alignment {
  private static final int MAX_NAMES_SHOWN = 30;

  private final Map<String, StructField> left;
  private final Map<String, StructField> right;
  private final Set<String> all = new LinkedHashSet<>();
  private final List<ColumnPair> key = new ArrayList<>();
  private final List<ColumnPair> values = new ArrayList<>();
  private final List<Mismatch> mismatches = new ArrayList<>();

  public Alignment(Comparison asked, StructType leftSchema, StructType rightSchema, ZoneId zone) {
    left = byName(leftSchema, "left");
    right = byName(rightSchema, "right");
    all.addAll(left.keySet());
    all.addAll(right.keySet());

    Set<String> keyNames = known("--key", asked.key());
    known("--columns", asked.columns());
    known("--ignore", asked.ignore());
    List<String> compared =
        all.stream().filter(name -> asked.uses(name) && !keyNames.contains(name)).collect(toList());

    keyNames.forEach(name -> pair(name, zone, key));
    if (!mismatches.isEmpty()) {
      throw TablewrightException.invalid(
          "--key",
          mismatches.get(0).column() + " " + mismatches.get(0).problem(),
          "Choose a key that both tables have, in types of one kind");
    }
    compared.forEach(name -> pair(name, zone, values));
    if (key.isEmpty() && compared.isEmpty() && !all.isEmpty()) {
      throw TablewrightException.invalid(
          "--ignore", "it leaves no column to compare", "Ignore fewer columns");
    }
  }

  public List<ColumnPair> key() {
    return key;
  }

  /** The compared columns outside the key. */
  public List<ColumnPair> values() {
    return values;
  }

  /** The columns of either table that are neither in the key nor compared. */
  public List<String> leftOut(Comparison asked) {
    return all.stream().filter(name -> !asked.uses(name)).map(this::spelling).collect(toList());
  }

  public List<Mismatch> mismatches() {
    return mismatches;
  }

  /** Where the column that an option names is among {@link #values}. Nothing for a mismatch. */
  public OptionalInt position(String option, String name) {
    String folded = known(option, List.of(name)).iterator().next();
    OptionalInt position =
        IntStream.range(0, values.size())
            .filter(i -> ColumnNames.key(values.get(i).name()).equals(folded))
            .findFirst();
    if (position.isEmpty()
        && mismatches.stream().noneMatch(other -> ColumnNames.key(other.column()).equals(folded))) {
      throw TablewrightException.invalid(
          option,
          name + " is part of the key, or is left out of the comparison",
          "Name only columns that are compared");
    }
    return position;
  }

  private void pair(String name, ZoneId zone, List<ColumnPair> pairings) {
    StructField one = left.get(name);
    StructField other = right.get(name);
    Optional<ColumnPair> pairing =
        one == null || other == null ? Optional.empty() : ColumnPair.of(one, other, zone);
    pairing.ifPresentOrElse(
        pairings::add, () -> mismatches.add(Mismatch.of(spelling(name), one, other)));
  }

  private String spelling(String folded) {
    return requireNonNull(left.getOrDefault(folded, right.get(folded))).name();
  }

  private Set<String> known(String option, List<String> names) {
    Set<String> known = new LinkedHashSet<>();
    for (String name : names) {
      known.add(
          readings(name)
              .filter(all::contains)
              .findFirst()
              .orElseThrow(() -> unknown(option, name)));
    }
    return known;
  }

  /** Whether a name that the user gave can stand for a column. */
  public static boolean means(String name, String column) {
    return readings(name).anyMatch(ColumnNames.key(column)::equals);
  }

  /** A name may be quoted as in SQL, though it never has to be. */
  private static Stream<String> readings(String name) {
    String bare = name.replaceFirst("(?s)^`(.*)`$", "$1").replace("``", "`");
    return Stream.of(name, bare).map(ColumnNames::key);
  }

  private TablewrightException unknown(String option, String name) {
    String some = all.stream().limit(MAX_NAMES_SHOWN).map(this::spelling).collect(joining(", "));
    return TablewrightException.invalid(
        option,
        "neither table has a column '" + name + "'",
        "Choose from " + some + (all.size() > MAX_NAMES_SHOWN ? " and the rest" : ""));
  }

  private static Map<String, StructField> byName(StructType schema, String side) {
    Map<String, StructField> fields = new LinkedHashMap<>();
    for (StructField field : schema.fields()) {
      StructField rival = fields.put(ColumnNames.key(field.name()), field);
      if (rival != null) {
        throw TablewrightException.invalid(
            "The " + side + " table",
            "its columns '" + rival.name() + "' and '" + field.name() + "' have one name",
            "Rename one: columns are matched ignoring case");
      }
    }
    return fields;
  }
}
