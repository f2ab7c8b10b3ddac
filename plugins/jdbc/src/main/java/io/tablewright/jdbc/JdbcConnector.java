package io.tablewright.jdbc;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.ListingConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.jdbc.read.SqlTable;
import io.tablewright.jdbc.write.WritableSqlTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds tables in the databases of one connection. */
public final class JdbcConnector implements ListingConnector, AutoCloseable {
  private final List<Database> databases;
  private final Context context;

  public JdbcConnector(List<Database> databases, Context context) {
    this.databases = List.copyOf(databases);
    this.context = context;
  }

  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    NamePattern pattern = new NamePattern(name);
    if (pattern.hasWildcard()) {
      throw TablewrightException.invalid(
          name, "this command takes one table, not a pattern", "Name the table in full");
    }
    List<Table> found = new ArrayList<>();
    for (Database database : databasesOf(pattern)) {
      found.addAll(search(database, pattern, options));
    }
    if (found.size() > 1) {
      String names = found.stream().map(table -> table.name().reference()).collect(joining(", "));
      throw TablewrightException.invalid(
          name,
          "it may mean any of " + names,
          "Write database.schema.table in its exact letter case, with \"quotes\" around a part"
              + " that holds a dot");
    }
    return found.stream().findAny();
  }

  @Override
  public List<Table> list(String text, Options options) throws IOException {
    NamePattern pattern = new NamePattern(text);
    Storage.Lookup<Database, List<? extends Table>> lookup =
        database -> {
          try {
            return search(database, pattern, options);
          } catch (SqlFailure failure) {
            return List.of(BrokenTable.of(database.nameOfAll(), failure));
          }
        };
    List<Table> found = new ArrayList<>();
    context.engine().storage().each(databasesOf(pattern), lookup).forEach(found::addAll);
    return found;
  }

  private List<Database> databasesOf(NamePattern pattern) {
    List<Database> named =
        databases.stream().filter(each -> pattern.namesDatabase(each.name())).collect(toList());
    return named.isEmpty() ? databases : named;
  }

  private List<SqlTable> search(Database database, NamePattern pattern, Options options) {
    Dialect dialect = database.dialect();
    Listing listing = database.call(database, dialect::list);
    if (pattern.hasWildcard() && listing.warning() != null) {
      context.say(database + ": " + listing.warning());
    }
    Optional<Writing> writing = dialect.writing();
    List<SqlTable> tables = new ArrayList<>();
    listing
        .relations()
        .forEach(
            (relation, kind) -> {
              boolean isOwn = WorkTables.holds(database, relation);
              boolean isListed = kind == Relation.Kind.TABLE || kind == Relation.Kind.EXTERNAL;
              boolean isStored = kind == Relation.Kind.TABLE || kind == Relation.Kind.PARTITION;
              if (!pattern.hasWildcard() || (isListed && !isOwn)) {
                tables.add(
                    isStored && !isOwn && writing.isPresent()
                        ? new WritableSqlTable(
                            database, relation, options, new WritingCalls(writing.get()))
                        : new SqlTable(database, relation, options));
              }
            });
    List<SqlTable> found =
        new ArrayList<>(
            pattern.select(
                tables, table -> Objects.equals(table.name().schema(), listing.defaultSchema())));
    found.sort(comparing(table -> table.name().reference()));
    return found;
  }

  @Override
  public void close() {
    databases.forEach(Database::close);
  }
}
