package io.tablewright.count;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.Wildcard;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** The tables that a call names, each once and in the order of their names. */
final class TableSelection {
  private final Context context;
  private final Options options;
  private final List<Wildcard> include;
  private final List<Wildcard> exclude;

  TableSelection(Context context, Options options) {
    this.context = context;
    this.options = options;
    this.include = options.get(CountTaskFactory.INCLUDE);
    this.exclude = options.get(CountTaskFactory.EXCLUDE);
  }

  List<Table> tables() throws IOException {
    Map<String, Table> chosen = new TreeMap<>();
    for (List<Table> found :
        context.engine().storage().each(options.get(CountTaskFactory.TABLES), this::search)) {
      found.stream()
          .filter(this::isWanted)
          .forEach(table -> chosen.putIfAbsent(table.name().reference(), table));
    }
    if (chosen.isEmpty()) {
      throw TablewrightException.invalid(
          "--include, --exclude",
          "they leave none of the tables",
          "Match a table's name, database.name or path, with * for any text");
    }
    return List.copyOf(chosen.values());
  }

  private List<Table> search(String pattern) {
    List<Table> found;
    try {
      found = context.tables().search(pattern, options);
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      Optional<TablewrightException> wrongCall =
          TablewrightException.within(failure).filter(fault -> fault.status() == Status.INVALID);
      if (wrongCall.isPresent()) {
        throw wrongCall.get();
      }
      return List.of(BrokenTable.of(TableName.ofPattern(context.redact(pattern)), failure));
    }
    if (found.isEmpty()) {
      throw TablewrightException.invalid(
          pattern,
          "no table matches",
          "Check the path, or the name: a whole database is CONNECTION:DATABASE.*");
    }
    return found;
  }

  private boolean isWanted(Table table) {
    // What could not be listed may well hold a table that --include asks for.
    boolean unlisted =
        table instanceof BrokenTable && ((BrokenTable) table).status() == Status.FAILED;
    return (include.isEmpty() || unlisted || matches(include, table.name()))
        && !matches(exclude, table.name());
  }

  private static boolean matches(List<Wildcard> patterns, TableName name) {
    if (patterns.isEmpty()) {
      return false;
    }
    List<String> spellings =
        List.of(
            name.table(),
            name.qualified(),
            Objects.toString(name.schema(), name.database()) + "." + name.table(),
            name.reference());
    return patterns.stream().anyMatch(pattern -> spellings.stream().anyMatch(pattern::matches));
  }
}
