package io.tablewright.iceberg;

import static java.util.stream.Collectors.toCollection;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** What reading a table's files takes from its metadata. It travels to executors. */
final class FileSettings implements Serializable {
  private static final long serialVersionUID = 1;

  /** Every column that the table has had, as a delete may go by one that was dropped since. */
  final Schema everyColumn;

  /** For files that were written without field ids. */
  final @Nullable NameMapping names;

  private FileSettings(Schema everyColumn, @Nullable NameMapping names) {
    this.everyColumn = everyColumn;
    this.names = names;
  }

  static FileSettings of(TableState state) {
    List<Types.NestedField> columns = new ArrayList<>(state.metadata.schema().columns());
    Set<Integer> ids =
        columns.stream().map(Types.NestedField::fieldId).collect(toCollection(HashSet::new));
    for (Schema earlier : state.metadata.schemas()) {
      earlier.columns().stream()
          .filter(column -> ids.add(column.fieldId()))
          .forEach(
              column ->
                  columns.add(
                      Types.NestedField.optional(
                          column.fieldId(), "dropped " + column.fieldId(), column.type())));
    }
    String mapping = state.metadata.property(TableProperties.DEFAULT_NAME_MAPPING, "");
    return new FileSettings(
        new Schema(columns), mapping.isEmpty() ? null : NameMappingParser.fromJson(mapping));
  }
}
