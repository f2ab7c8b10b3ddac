package io.tablewright.core.table;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.table.TableName;
import java.util.List;
import java.util.Optional;

/** A file or table that a command writes. */
final class OutputTarget {
  private final Option<?> option;
  private final String text;
  private final List<StorageLocation> places;

  /** Looked up only for a name in a catalog or a database, and only if the table exists. */
  private final Optional<TableName> name;

  OutputTarget(
      Option<?> option, String text, List<StorageLocation> places, Optional<TableName> name) {
    this.option = option;
    this.text = text;
    this.places = places;
    this.name = name;
  }

  String text() {
    return text;
  }

  boolean is(Trait trait) {
    return option.is(trait);
  }

  boolean holds(StorageLocation input) {
    return places.stream().anyMatch(place -> place.holds(input));
  }

  boolean liesIn(StorageLocation input) {
    return places.stream().anyMatch(input::holds);
  }

  boolean overlaps(OutputTarget other) {
    return other.places.stream().anyMatch(place -> holds(place) || liesIn(place))
        || (name.isPresent() && name.equals(other.name));
  }

  boolean isNamed(TableName table) {
    return name.filter(own -> own.reference().equals(table.reference())).isPresent();
  }

  @Override
  public String toString() {
    return option.is(Trait.POSITIONAL) ? text : "--" + option.name() + " " + text;
  }
}
