package io.tablewright.files;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.text.TextRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns of a table of files: those that were asked for, then the others as text. */
final class Columns {
  private static final int NAMES_SHOWN = 30;

  private final Typing typing;

  /** The columns, by their {@link ColumnNames#key}. */
  private final Map<String, StructField> fields = new LinkedHashMap<>();

  /** The keys of those that every file must have. */
  private final Set<String> required;

  private final Set<String> known = new HashSet<>();

  Columns(Typing typing, List<Header> headers) {
    this.typing = typing;
    headers.forEach(header -> known.addAll(positions(header).keySet()));
    for (StructField field : typing.schema().fields()) {
      if (fields.put(ColumnNames.key(field.name()), field) != null) {
        throw TablewrightException.invalid(
            "Column " + field.name(),
            "the schema has it twice, letter case aside",
            "Rename one of them");
      }
    }
    if (typing.match() == Typing.Match.SHARED) {
      fields
          .keySet()
          .retainAll(headers.get(0).isJson() ? known : positions(headers.get(0)).keySet());
    }
    if (fields.isEmpty() && typing.match() != Typing.Match.EXACT) {
      keepAsText(headers.get(0));
    }
    required = new LinkedHashSet<>(fields.keySet());
    if (typing.match() != Typing.Match.EXACT) {
      headers.forEach(this::keepAsText);
    }
  }

  private void keepAsText(Header header) {
    positions(header)
        .forEach(
            (key, at) ->
                fields.putIfAbsent(
                    key,
                    DataTypes.createStructField(
                        header.names().get(at), DataTypes.StringType, true)));
  }

  StructType schema() {
    StructType schema =
        new StructType(fields.values().stream().map(TextRules::stored).toArray(StructField[]::new));
    return typing
        .lineColumn()
        .map(name -> schema.add(name, DataTypes.LongType, false))
        .orElse(schema);
  }

  ColumnLayout layout(Header header, TextRules rules) {
    Map<String, Integer> positions = positions(header);
    List<String> missing = new ArrayList<>();
    fields.forEach(
        (key, field) -> {
          // In JSON, a key that some file of the table has may be left out in another.
          if (required.contains(key)
              && !positions.containsKey(key)
              && !(header.isJson() && known.contains(key))) {
            missing.add(field.name());
          }
        });
    if (!missing.isEmpty()) {
      throw TablewrightException.invalid(
          header.source().describe(),
          "it has no column " + list(missing) + "; its columns are " + list(header.names()),
          "Correct the header or the schema, or pass --no-header, --header-row or --delimiter");
    }
    List<String> extra = new ArrayList<>(header.names());
    extra.removeIf(name -> name.isEmpty() || fields.containsKey(ColumnNames.key(name)));
    if (!extra.isEmpty()) {
      throw TablewrightException.invalid(
          header.source().describe(),
          "the table has no column " + list(extra),
          "Remove it from the file, or add it to the table");
    }
    return new ColumnLayout(
        header,
        List.copyOf(fields.values()),
        fields.keySet().stream()
            .mapToInt(key -> positions.getOrDefault(key, ColumnLayout.ABSENT))
            .toArray(),
        rules);
  }

  private static Map<String, Integer> positions(Header header) {
    Map<String, Integer> positions = new LinkedHashMap<>();
    for (int at = 0; at < header.names().size(); at++) {
      String name = header.names().get(at);
      if (!name.isEmpty() && positions.put(ColumnNames.key(name), at) != null) {
        throw TablewrightException.invalid(
            header.source().describe(),
            "its header has the column " + name + " twice",
            "Name the second " + name + "_2 in the schema, or remove one of them");
      }
    }
    return positions;
  }

  private static String list(List<String> names) {
    return names.stream()
            .filter(name -> !name.isEmpty())
            .limit(NAMES_SHOWN)
            .map(name -> StringUtils.abbreviate(name, 80))
            .collect(joining(", "))
        + (names.size() > NAMES_SHOWN ? ", ..." : "");
  }
}
