package io.tablewright.support;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.api.table.TableTemplate;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The tables that a call names, each once and in the order of their names. */
public final class TableSelection {
  public static final Option<List<String>> TABLES =
      Option.text(
              "tables", "TABLES", "Tables, folders to search, or patterns such as 'hive:ods.*'.")
          .table()
          .repeated()
          .positional()
          .required();
  public static final Option<List<Wildcard>> INCLUDE =
      Option.of(
              "include",
              "PATTERN",
              "Only tables whose name, database.name or path matches.",
              Wildcard::of)
          .commaSeparated();
  public static final Option<List<Wildcard>> EXCLUDE =
      Option.of(
              "exclude",
              "PATTERN",
              "No tables whose name, database.name or path matches.",
              Wildcard::of)
          .commaSeparated();

  private final Context context;
  private final Options options;
  private final List<Wildcard> include;
  private final List<Wildcard> exclude;
  private final Set<Wildcard> used = new HashSet<>();

  public TableSelection(Context context, Options options) {
    this.context = context;
    this.options = options;
    this.include = options.get(INCLUDE);
    this.exclude = options.get(EXCLUDE);
  }

  public List<Table> tables() throws IOException {
    return tables(pattern -> context.tables().search(pattern, options));
  }

  /** The same, by a search of the task's own for what one folder or pattern gives. */
  public List<Table> tables(Storage.Lookup<String, List<Table>> search) throws IOException {
    Map<String, Table> chosen = new TreeMap<>();
    for (List<Table> found :
        context.engine().storage().each(options.get(TABLES), pattern -> search(pattern, search))) {
      found.stream()
          .filter(this::isChosen)
          .forEach(table -> chosen.putIfAbsent(table.name().reference(), table));
    }
    if (chosen.isEmpty()) {
      throw noneLeft();
    }
    if (chosen.values().stream().noneMatch(BrokenTable.class::isInstance)) {
      requireEachIncluded();
    }
    return List.copyOf(chosen.values());
  }

  /** A mistyped pattern beside a right one would leave its tables out without a word. */
  public void requireEachIncluded() {
    for (Wildcard pattern : include) {
      if (!used.contains(pattern)) {
        throw TablewrightException.invalid(
            "--include " + pattern, "no table matches", "Check its spelling, or leave it out");
      }
    }
  }

  private boolean isIncluded(List<String> spellings) {
    List<Wildcard> matching =
        include.stream()
            .filter(pattern -> spellings.stream().anyMatch(pattern::matches))
            .collect(toList());
    used.addAll(matching);
    return include.isEmpty() || !matching.isEmpty();
  }

  public static TablewrightException noneLeft() {
    return TablewrightException.invalid(
        "--include, --exclude",
        "they leave none of the tables",
        "Match a table's name, database.name or path, with * for any text");
  }

  /** For a table of which only the reference is known. */
  public boolean isWanted(String reference) {
    // Its ends: in a/b/c or x:a.b.c, these are c, b.c and a.b.c.
    List<String> parts = List.of(reference.split("[/:.]", -1));
    List<String> spellings = new ArrayList<>(List.of(reference));
    for (int from = Math.max(0, parts.size() - 3); from < parts.size(); from++) {
      spellings.add(String.join(".", parts.subList(from, parts.size())));
    }
    return isIncluded(spellings) && !matchesAny(exclude, spellings);
  }

  private List<Table> search(String pattern, Storage.Lookup<String, List<Table>> search) {
    List<Table> found;
    try {
      found = search.apply(pattern);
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

  /** The names by which a pattern can mean a table. */
  public static List<String> spellings(TableName name) {
    return List.of(
        name.table(),
        requireNonNull(TableTemplate.partsOf(name).get("table")),
        name.qualified(),
        Objects.toString(name.schema(), name.database()) + "." + name.table(),
        name.reference());
  }

  /** Whether {@code --include} and {@code --exclude} leave it in. */
  public boolean isChosen(Table table) {
    // What could not be listed may well hold a table that --include asks for.
    boolean unlisted =
        table instanceof BrokenTable && ((BrokenTable) table).status() == Status.FAILED;
    if (include.isEmpty() && exclude.isEmpty()) {
      return true;
    }
    List<String> spellings = spellings(table.name());
    return (isIncluded(spellings) || unlisted) && !matchesAny(exclude, spellings);
  }

  private static boolean matchesAny(List<Wildcard> patterns, List<String> spellings) {
    return patterns.stream().anyMatch(pattern -> spellings.stream().anyMatch(pattern::matches));
  }
}
