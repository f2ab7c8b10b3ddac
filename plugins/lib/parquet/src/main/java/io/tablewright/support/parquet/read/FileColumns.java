package io.tablewright.support.parquet.read;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.parquet.FooterNotes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What a file's footer says of its columns. */
final class FileColumns {

  /** What only Spark's own schema can say. */
  private static final Pattern REFINEMENT = Pattern.compile("\"(interval |udt\")");

  final Path file;
  final ReadSettings settings;
  final StoredColumn root;
  final String writer;
  final Map<String, String> notes = new HashMap<>();

  FileColumns(Path file, FileMetaData footer, ReadSettings settings) {
    this.file = file;
    this.settings = settings;
    this.root = StoredColumn.root(footer.getSchema());
    this.writer = String.valueOf(footer.getCreated_by());
    if (footer.isSetKey_value_metadata()) {
      footer
          .getKey_value_metadata()
          .forEach(note -> notes.put(note.getKey(), String.valueOf(note.getValue())));
    }
    if (footer.isSetEncryption_algorithm()) {
      throw TablewrightException.invalid(
          Storage.display(file), "its columns are encrypted", "Read it with sql, and its keys");
    }
  }

  /**
   * The file's own columns. Spark's schema in a footer may be that of a file that this one was made
   * from, so it only refines a type that is stored just so.
   */
  StructType schema() {
    StructField[] fields = ((StructType) type(root)).fields();
    String noted = notes.getOrDefault(FooterNotes.SPARK_SCHEMA, "");
    if (REFINEMENT.matcher(noted).find()) {
      StructType sparks = (StructType) DataType.fromJson(noted);
      for (int i = 0; i < fields.length; i++) {
        StructField own = fields[i];
        fields[i] =
            ColumnNames.find(sparks, own.name())
                .filter(refined -> stored(refined.dataType()).equals(own.dataType()))
                .map(refined -> DataTypes.createStructField(own.name(), refined.dataType(), true))
                .orElse(own);
      }
    }
    return new StructType(fields);
  }

  private static DataType stored(DataType refined) {
    return Schemas.mapParts(SparkValues.internal(refined), FileColumns::stored);
  }

  DataType type(StoredColumn column) {
    List<StoredColumn> parts = column.children;
    switch (column.kind) {
      case LEAF:
        return new LeafType(column, this).type;
      case LIST:
        return DataTypes.createArrayType(type(parts.get(0)));
      case MAP:
        return DataTypes.createMapType(type(parts.get(0)), type(parts.get(1)));
      default:
        if (parts.stream().map(StoredColumn::name).distinct().count() < parts.size()) {
          throw TablewrightException.invalid(
              Storage.display(file), "two of its columns have one name", "Rename one of them");
        }
        return new StructType(
            parts.stream()
                .map(part -> DataTypes.createStructField(part.name(), type(part), true))
                .toArray(StructField[]::new));
    }
  }

  /** The error for a column that a table declares otherwise. */
  TablewrightException mismatch(StoredColumn column, DataType wanted) {
    return TablewrightException.invalid(
        describe(column),
        "it is "
            + type(column).catalogString()
            + " there, but "
            + wanted.catalogString()
            + " in the table",
        "Write the file again with the table's types");
  }

  String describe(StoredColumn column) {
    return Storage.display(file) + ", column " + path(root, column).orElseThrow().substring(1);
  }

  private static Optional<String> path(StoredColumn from, StoredColumn to) {
    for (StoredColumn child : from.children) {
      String step = from.kind == StoredColumn.Kind.STRUCT ? "." + child.name() : "";
      Optional<String> rest = child.equals(to) ? Optional.of("") : path(child, to);
      if (rest.isPresent()) {
        return Optional.of(step + rest.get());
      }
    }
    return Optional.empty();
  }
}
