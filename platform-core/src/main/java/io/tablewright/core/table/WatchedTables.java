package io.tablewright.core.table;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.connector.AdoptingConnector;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tables;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Tables that show each one they find to a watcher first. */
class WatchedTables implements Tables {
  /** It throws to keep the tables from the caller. */
  @FunctionalInterface
  interface Watcher {
    void found(String reference, List<Table> tables) throws IOException;
  }

  private final Tables tables;
  private final Watcher watcher;

  WatchedTables(Tables tables, Watcher watcher) {
    this.tables = tables;
    this.watcher = watcher;
  }

  @Override
  public Optional<Table> find(String reference, Options options) throws IOException {
    Optional<Table> table = tables.find(reference, options);
    watcher.found(reference, table.stream().collect(toList()));
    return table;
  }

  @Override
  public List<Table> search(String pattern, Options options, Predicate<Path> isTable)
      throws IOException {
    List<Table> found = tables.search(pattern, options, isTable);
    watcher.found(pattern, found);
    return found;
  }

  @Override
  public Staged stageNew(String reference, String format, Data data, Options options)
      throws IOException {
    return tables.stageNew(reference, format, data, options);
  }

  @Override
  public Staged stageOutput(String reference, Data data, Options options) throws IOException {
    return tables.stageOutput(reference, data, options);
  }

  @Override
  public void willWrite(Option<?> option, List<String> references) throws IOException {
    tables.willWrite(option, references);
  }

  @Override
  public Optional<AdoptingConnector> adopter(String provider) {
    return tables.adopter(provider);
  }

  @Override
  public Optional<Path> path(String reference) throws IOException {
    return tables.path(reference);
  }
}
