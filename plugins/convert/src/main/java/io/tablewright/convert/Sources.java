package io.tablewright.convert;
import io.tablewright.support.text.Conformer;
import io.tablewright.api.engine.Engine;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.api.table.TextTable;
import io.tablewright.api.table.Typing;
import io.tablewright.support.text.ColumnNames;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What a conversion reads: files of text, or tables that have types already. */
final class Sources {
  private static final Typing AS_THEY_ARE = Typing.of(new StructType(), Typing.Match.KEEP_EXTRA);

  private final Engine engine;
  private final List<Table> tables;
  private final TextRules rules;

  private Sources(Engine engine, List<Table> tables, TextRules rules) {
    this.engine = engine;
    this.tables = tables;
    this.rules = rules;
  }

  static Sources find(List<String> references, Options options, Context context)
      throws IOException {
    List<Table> tables = new ArrayList<>();
    for (String reference : new LinkedHashSet<>(references)) {
      tables.add(context.tables().get(reference, options));
    }
    return new Sources(context.engine(), tables, TextRules.of(options, context.engine().timeZone()));
  }

  private List<TableName> names() {
    return tables.stream().map(Table::name).collect(toList());
  }

  boolean areText() {
    return tables.stream().anyMatch(TextTable.class::isInstance);
  }

  /** All rows, in order. They are {@link CheckedData} wherever a row may have been left out. */
  Data read(Optional<Typing> typing) throws IOException {
    if (areText()) {
      return text().read(typing.orElse(AS_THEY_ARE));
    }
    Data rows = typed();
    String name = names().stream().map(TableName::toString).collect(joining(", "));
    return typing.isPresent() || rules.alterText()
        ? Conformer.typed(engine, name, rows, typing.orElse(AS_THEY_ARE), rules)
        : rows;
  }

  private TextTable text() {
    if (!(tables.get(0) instanceof TextTable)) {
      throw unlike(tables.stream().filter(TextTable.class::isInstance).findFirst().orElseThrow());
    }
    TextTable all = (TextTable) tables.get(0);
    for (Table next : tables.subList(1, tables.size())) {
      all = all.followedBy(next).orElseThrow(() -> unlike(next));
    }
    return all;
  }

  private Data typed() throws IOException {
    Data all = tables.get(0).as(ReadableTable.class, "read").read();
    for (Table table : tables.subList(1, tables.size())) {
      Data next = table.as(ReadableTable.class, "read").read();
      // A union of other types would widen them, and a long does not fit a double.
      if (!types(next.schema()).equals(types(all.schema()))) {
        throw unlike(table);
      }
      all = Data.of(all.dataset().unionByName(next.dataset()));
    }
    return all;
  }

  private static Map<String, String> types(StructType schema) {
    Map<String, String> types = new HashMap<>();
    for (StructField field : schema.fields()) {
      types.put(ColumnNames.key(field.name()), field.dataType().catalogString());
    }
    return types;
  }

  private TablewrightException unlike(Table table) {
    return TablewrightException.invalid(
        table.name(),
        "its kind or its columns differ from those of " + tables.get(0).name(),
        "Convert them one at a time, with --mode append");
  }
}
