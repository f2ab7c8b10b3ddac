package io.tablewright.load;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.support.DeclaredColumns;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns of a load: those that are read from the files, and those that the table gets. */
final class FeedColumns {
  /** Those of {@code --file-column} and {@code --time-column}. */
  final StructType provenance;

  /** The types, formats and limits by which the files are read. */
  StructType read;

  /** The table's columns after this load, less those that it fills itself. */
  StructType stored;

  private final Options options;
  private final Set<String> added = new HashSet<>();

  /** Takes the table's columns if it exists, and the declared ones, or else the first file's. */
  FeedColumns(Optional<StructType> table, StructType declared, Options options) {
    this.options = options;
    StructType marks = new StructType();
    for (String name : options.texts(LoadTaskFactory.FILE_COLUMN)) {
      marks = marks.add(name, DataTypes.StringType);
    }
    for (String name : options.texts(LoadTaskFactory.TIME_COLUMN)) {
      marks = marks.add(name, DataTypes.TimestampType);
    }
    this.provenance = marks;
    this.stored = table.orElseGet(() -> Schemas.map(declared, DeclaredType::binding));
    this.read =
        without(table.isPresent() ? DeclaredColumns.over(stored, declared) : declared, provenance);
    for (StructField column : without(without(declared, stored), provenance).fields()) {
      add(column, "--schema");
    }
    for (StructField column : without(provenance, stored).fields()) {
      if (table.isPresent()) {
        requireAdding(column, "--file-column, --time-column");
      }
      stored = stored.add(column);
    }
  }

  /** Takes in the columns that a file has beyond those known, and says whether there were any. */
  boolean admit(LandedFile file, StructType own) {
    StructType extra = without(own, read);
    for (StructField column : extra.fields()) {
      if (ColumnNames.indexOf(provenance, column.name()) >= 0) {
        throw TablewrightException.invalid(
            file.name(),
            "it has a column " + column.name() + " of its own",
            "Give --file-column or --time-column another name");
      }
      add(Schemas.bare(extra).apply(column.name()), file.name());
    }
    return extra.size() > 0;
  }

  private void add(StructField column, String origin) {
    requireAdding(column, origin);
    // The stored rows have NULL there.
    StructField optional =
        new StructField(
            column.name(), DeclaredType.storable(column).dataType(), true, column.metadata());
    added.add(column.name());
    read = read.add(optional);
    stored = stored.add(column.name(), Schemas.plain(optional.dataType()));
  }

  private void requireAdding(StructField column, String origin) {
    if (!options.get(LoadTaskFactory.ADD_COLUMNS)) {
      throw TablewrightException.refused(
          origin,
          "the column "
              + column.name()
              + " is new to "
              + options.get(LoadTaskFactory.TO)
              + ", so nothing was loaded",
          "Pass --add-columns, or --rename if it is an old one by a new name");
    }
  }

  /** Leaves out a column that the table fills itself, and that no file has. */
  void drop(String name) {
    read = Schemas.filter(read, column -> !column.name().equals(name));
    stored = Schemas.filter(stored, column -> !column.name().equals(name));
  }

  /** A file may lack a column that comes with this very load, as it may be the older one. */
  void requireAll(LandedFile file, StructType own) {
    List<String> missing = new ArrayList<>(List.of(without(read, own).fieldNames()));
    missing.removeAll(added);
    if (!missing.isEmpty()
        && (!options.get(LoadTaskFactory.ALLOW_MISSING)
            || without(own, read).size() == own.size())) {
      throw TablewrightException.refused(
          file.name(),
          "it lacks the columns " + missing + ", so nothing was loaded",
          "Pass --allow-missing-columns to load NULL, or --rename if they have new names");
    }
  }

  static StructType without(StructType all, StructType some) {
    return Schemas.filter(all, column -> ColumnNames.indexOf(some, column.name()) < 0);
  }
}
