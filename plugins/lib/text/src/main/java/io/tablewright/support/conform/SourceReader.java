package io.tablewright.support.conform;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toUnmodifiableList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TextTable;
import io.tablewright.api.table.Typing;
import io.tablewright.support.batch.Select;
import io.tablewright.support.batch.Union;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads any source by the user's reading options, so that they mean the same for every kind. */
public final class SourceReader {
  /** The reading options that a task applies to every table if it reads with this class. */
  public static final List<Option<?>> OPTIONS =
      Stream.concat(TextRules.OPTIONS.stream(), Stream.of(Renames.OPTION))
          .collect(toUnmodifiableList());

  private static final Typing AS_THEY_ARE = Typing.of(new StructType(), Typing.Match.KEEP_EXTRA);

  private final List<Table> tables;
  private final Options options;
  private final Engine engine;
  private final TextRules rules;
  private final Set<String> columns = new HashSet<>();
  private final List<Data> stored = new ArrayList<>();
  private @Nullable Data typed;
  private boolean isRetyped;

  /** Several tables are read as one, in their order. */
  public SourceReader(List<Table> tables, Options options, Engine engine) {
    this.tables = tables;
    this.options = options;
    this.engine = engine;
    this.rules = TextRules.of(options, engine.timeZone());
    tables.forEach(table -> table.as(ReadableTable.class, "read"));
  }

  public String name() {
    return tables.stream().map(table -> table.name().toString()).collect(joining(", "));
  }

  /** The {@link Data#origin} of the first table's rows. Ask once they have been read. */
  public Optional<String> origin() throws IOException {
    return stored.isEmpty() ? Optional.empty() : stored.get(0).origin();
  }

  /** Whether it has no types of its own, as CSV and Excel have none. */
  public boolean isText() {
    return tables.stream().anyMatch(TextTable.class::isInstance);
  }

  /** The rows in their own types. They are {@link CheckedData} if a row may have been left out. */
  public Data read() throws IOException {
    return isText() || rules.alterText() ? read(AS_THEY_ARE) : noted(typed());
  }

  /** The same, for a reader that has no use for rejects: a record that cannot be read fails it. */
  public Data readAll() throws IOException {
    return isText() ? noted(text().read()) : read();
  }

  /** The rows that fit a typing. Only text has lines to number. */
  public CheckedData read(Typing typing) throws IOException {
    isRetyped |= typing.schema().size() > 0;
    return noted(
        isText() ? text().read(typing) : Conformer.typed(engine, name(), typed(), typing, rules));
  }

  private <D extends Data> D noted(D rows) throws IOException {
    Stream.of(rows.schema().fieldNames()).map(ColumnNames::key).forEach(columns::add);
    return rows;
  }

  /**
   * Refuses the options that could have no effect on the sources that were given them. Ask once all
   * have been read.
   *
   * @param isFitted whether the rows go on into a table that has types of its own
   */
  public static void requireEffect(List<SourceReader> sources, boolean isFitted) {
    requireEffect(sources, isFitted, IdleOptions.REFUSE);
  }

  /** The same, where an option may be meant for other tables. */
  public static void requireEffect(List<SourceReader> sources, boolean isFitted, IdleOptions idle) {
    for (SourceReader source : sources) {
      for (Map.Entry<String, String> rename : source.options.get(Renames.OPTION)) {
        if (sources.stream()
            .filter(other -> other.options.get(Renames.OPTION).contains(rename))
            .noneMatch(other -> other.columns.contains(ColumnNames.key(rename.getValue())))) {
          idle.note(
              Renames.OPTION,
              rename.getKey(),
              TablewrightException.invalid(
                  "--rename", "there is no column " + rename.getKey(), "Check its spelling"));
        }
      }
      for (Option<?> option : isFitted ? List.<Option<?>>of() : TextRules.OF_TYPING) {
        if (source.options.has(option) && sources.stream().noneMatch(other -> other.uses(option))) {
          idle.note(
              option,
              "",
              TablewrightException.invalid(
                  "--" + option.name(),
                  "it has no effect, as no column of " + source.name() + " is given another type",
                  "Leave it out, or give the columns types by a schema"));
        }
      }
    }
  }

  /** A table's own times may be finer than Spark's. */
  private boolean uses(Option<?> option) {
    return options.has(option) && (isRetyped || (option.equals(TextRules.ROUND) && !isText()));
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
    if (typed == null) {
      Data first = renamed(tables.get(0));
      if (tables.size() == 1) {
        typed = first;
        return first;
      }
      StructType schema = Schemas.bare(first.schema());
      List<Data> parts = new ArrayList<>();
      for (Table table : tables) {
        Data next = parts.isEmpty() ? first : renamed(table);
        if (!types(next.schema()).equals(types(schema))) {
          throw unlike(table);
        }
        parts.add(Select.byName(engine, next, schema));
      }
      typed = Union.of(parts);
    }
    return typed;
  }

  private Data renamed(Table table) throws IOException {
    Data rows = table.as(ReadableTable.class, "read").read();
    stored.add(rows);
    Renames renames = new Renames(options);
    StructType schema =
        Schemas.map(
            rows.schema(),
            field ->
                new StructField(
                    renames.apply(field.name()),
                    field.dataType(),
                    field.nullable(),
                    field.metadata()));
    if (types(schema).size() < types(rows.schema()).size()) {
      throw TablewrightException.invalid(
          "--rename",
          "two columns of " + table.name() + " would have one name",
          "Rename the other one too");
    }
    return Select.as(engine, rows, schema);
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
