package io.tablewright.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TextTable;
import io.tablewright.support.BoundContract;
import io.tablewright.support.TableSelection;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.contract.Element;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.types.StructType;

/** The tables to check, and the contract's object for each. */
final class Subjects {
  private final Options options;
  private final Context context;
  private final Optional<BoundContract> contract;
  private final List<Table> tables;
  private final Map<Table, Element> objects = new HashMap<>();
  private final boolean isSearch;

  Subjects(Options options, Context context, Optional<BoundContract> contract) throws IOException {
    this.options = options;
    this.context = context;
    this.contract = contract;
    this.tables = new ArrayList<>(new TableSelection(context, options).tables(this::search));
    this.isSearch = isSearch(tables, options.get(TableSelection.TABLES));
    contract.ifPresent(this::pair);
  }

  List<Table> tables() {
    return tables;
  }

  Optional<Element> objectOf(Table table) {
    return Optional.ofNullable(objects.get(table));
  }

  /** A verdict on each object whose table a search did not find, by the object's name. */
  Map<String, List<CheckResult>> missing() {
    String detail = "no table of this name was found";
    CheckResult result =
        isNarrowed()
            ? CheckResult.notRun("the table exists", detail)
            : CheckResult.of("the table exists", false, detail);
    Map<String, List<CheckResult>> results = new LinkedHashMap<>();
    if (contract.isPresent() && isSearch) {
      contract.get().contract().objects().stream()
          .filter(object -> !objects.containsValue(object))
          .forEach(object -> results.put(object.name(), List.of(result)));
    }
    return results;
  }

  /** The files of one feed are one table, or a key that two of them have would pass. */
  private List<Table> search(String pattern) throws IOException {
    Optional<Table> text = asText(pattern);
    if (text.isPresent()) {
      List<String> files = text.get().paths().stream().map(Storage::display).collect(toList());
      return files.size() > 1 && (isFiltered() || files.stream().anyMatch(this::hasObject))
          ? context.engine().storage().each(files, file -> context.tables().get(file, options))
          : List.of(text.get());
    }
    Map<String, List<Table>> folders =
        context.tables().search(pattern, options).stream()
            .collect(groupingBy(table -> table.name().reference().replaceFirst("/[^/]*$", "")));
    List<Table> joined = new ArrayList<>();
    for (Map.Entry<String, List<Table>> folder : folders.entrySet()) {
      boolean isAll = folders.size() == 1;
      if ((isAll || hasObject(folder.getKey())) && areParts(folder.getValue())) {
        joined.add(context.tables().get(isAll ? pattern : folder.getKey(), options));
      } else {
        joined.addAll(folder.getValue());
      }
    }
    return joined;
  }

  private Optional<Table> asText(String pattern) throws IOException {
    try {
      return context.tables().find(pattern, options).filter(TextTable.class::isInstance);
    } catch (TablewrightException notOneTable) {
      return Optional.empty();
    }
  }

  /** Whether they are single files with the same columns, and no object is named as one of them. */
  private boolean areParts(List<Table> tables) throws IOException {
    Set<StructType> schemas = new HashSet<>();
    for (Table table : tables) {
      if (isFiltered()
          || hasObject(table.name().reference())
          || !(table instanceof ReadableTable)
          || table.paths().isEmpty()
          || context
              .engine()
              .storage()
              .status(table.paths().get(0))
              .filter(FileStatus::isFile)
              .isEmpty()) {
        return false;
      }
      schemas.add(Schemas.bare(((ReadableTable) table).read().schema()));
    }
    return schemas.size() == 1;
  }

  private boolean hasObject(String reference) {
    return contract.flatMap(rules -> rules.objectNamedAs(reference)).isPresent();
  }

  private boolean isFiltered() {
    return options.has(TableSelection.INCLUDE) || options.has(TableSelection.EXCLUDE);
  }

  /** Whether the user asked for only some tables of a folder or a database. */
  private boolean isNarrowed() {
    return isFiltered()
        || options.get(TableSelection.TABLES).stream()
            .anyMatch(pattern -> pattern.replaceFirst("(^|[./:])\\*$", "").matches(".*[*?\\[{].*"));
  }

  /** Whether a folder or a pattern gave the tables, and the user did not name each. */
  private static boolean isSearch(List<Table> tables, List<String> given) {
    return tables.size() > given.size()
        || tables.stream()
            .map(table -> ColumnNames.key(table.name().table()))
            .anyMatch(
                name -> given.stream().noneMatch(text -> ColumnNames.key(text).contains(name)));
  }

  /** A contract's only object is for every table, unless a search finds the one of its name. */
  private void pair(BoundContract rules) {
    for (Table table : tables) {
      rules.objectNamedAs(table.name().reference()).ifPresent(object -> objects.put(table, object));
    }
    for (Element object : rules.contract().objects()) {
      Optional<Table> elsewhere = rules.tableFor(object);
      if (isSearch && !isNarrowed() && !objects.containsValue(object) && elsewhere.isPresent()) {
        tables.add(elsewhere.get());
        objects.put(elsewhere.get(), object);
      }
    }
    if (objects.isEmpty() || !isSearch) {
      tables.forEach(table -> objects.put(table, rules.objectFor(table.name().reference())));
    }
    tables.forEach(table -> objectOf(table).ifPresent(object -> rules.offer(object, table)));
  }
}
