package io.tablewright.core.table;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.AdoptingConnector;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.connector.ListingConnector;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.table.Tables;
import io.tablewright.api.table.VersionedTable;
import jakarta.inject.Inject;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** Finds the connector for a reference: the one it names, or the one that recognizes its path. */
public final class TableResolver implements Tables {
  static final Pattern VERSIONED = Pattern.compile("(.+)@v?(\\d{1,19})", Pattern.DOTALL);

  private final Connections connections;
  private final Storage storage;

  @Inject
  TableResolver(Connections connections, Engine engine) {
    this.connections = connections;
    this.storage = engine.storage();
  }

  @Override
  public Optional<Table> find(String reference, Options options) throws IOException {
    Matcher versioned = VERSIONED.matcher(reference);
    if (!versioned.matches() || isExistingPath(parse(reference))) {
      return findCurrent(parse(reference), options);
    }
    BigInteger number = new BigInteger(versioned.group(2));
    if (number.bitLength() >= Long.SIZE) {
      throw TablewrightException.invalid(
          reference, "no table has such a version", "Choose one that count lists");
    }
    long version = number.longValue();
    return findCurrent(parse(versioned.group(1)), options)
        .map(table -> table.as(VersionedTable.class, "read at a version").at(version));
  }

  @Override
  public List<Table> search(String pattern, Options options, Predicate<Path> isTable)
      throws IOException {
    TableReference reference = parse(pattern);
    if (VERSIONED.matcher(pattern).matches() && !isExistingPath(reference)) {
      return find(pattern, options).stream().collect(toList());
    }
    LakeSearch lake = new LakeSearch(storage, connections.forPaths(), options, isTable);
    if (reference.connection().isEmpty()) {
      List<Table> found = new ArrayList<>(lake.tablesUnder(reference.name()));
      found.addAll(lake.unclaimed().tables());
      lake.unclaimed().note().ifPresent(connections::say);
      return found;
    }
    String connection = reference.connection().get();
    Connector connector = connections.get(connection);
    if (connector instanceof ListingConnector) {
      return ((ListingConnector) connector).list(reference.name(), options);
    }
    if (connector instanceof PathConnector) {
      List<Table> found = new ArrayList<>(lake.tablesUnder(reference.name()));
      found.removeIf(
          table ->
              !(table instanceof BrokenTable) && !table.name().connection().equals(connection));
      if (!found.isEmpty()) {
        return found;
      }
    }
    return connector.resolve(reference.name(), options).stream().collect(toList());
  }

  @Override
  public Staged stageNew(String text, String format, Data data, Options options)
      throws IOException {
    TableReference reference = parse(text);
    String connection = reference.connection().orElse(format);
    Connector connector = connections.get(connection);
    if (!(connector instanceof CreatingConnector)) {
      throw TablewrightException.invalid(
          text,
          "it does not exist, and " + connection + " cannot create tables",
          "Create it first, or name a path");
    }
    if (connector instanceof PathConnector && TableTemplate.FILE_ENDING.matcher(text).find()) {
      throw TablewrightException.invalid(
          text,
          "a folder of this name would pass for a file",
          "Name a folder without that ending. convert, diff and sql write files that end in .csv, .csv.gz, .xlsx or .jsonl");
    }
    Options chosen =
        options.has(CreatingConnector.FORMAT)
            ? options
            : options.with(CreatingConnector.FORMAT, format);
    return ((CreatingConnector) connector).stageNew(reference.name(), data, chosen);
  }

  @Override
  public Staged stageOutput(String text, Data data, Options options) throws IOException {
    TableReference reference = parse(text);
    List<? extends Connector> candidates =
        reference
            .connection()
            .map(name -> List.of(connections.get(name)))
            .orElseGet(() -> List.copyOf(connections.forPaths()));
    for (Connector connector : candidates) {
      if (connector instanceof CreatingConnector
          && ((CreatingConnector) connector).writesFile(reference.name())) {
        return ((CreatingConnector) connector).stageNew(reference.name(), data, options);
      }
    }
    return stageNew(text, "parquet", data, options);
  }

  @Override
  public Optional<AdoptingConnector> adopter(String provider) {
    return Optional.of(provider)
        .filter(connections::has)
        .map(connections::get)
        .filter(AdoptingConnector.class::isInstance)
        .map(AdoptingConnector.class::cast);
  }

  @Override
  public Optional<Path> path(String text) throws IOException {
    TableReference reference = parse(text);
    return connections.isPath(reference)
        ? Optional.of(storage.path(reference.name()))
        : Optional.empty();
  }

  private TableReference parse(String text) {
    return TableReference.parse(text, connections::has);
  }

  private Optional<Table> findCurrent(TableReference reference, Options options)
      throws IOException {
    if (connections.isPath(reference) && isHalfMade(storage.path(reference.name()))) {
      return Optional.empty();
    }
    if (reference.connection().isPresent()) {
      return connections.get(reference.connection().get()).resolve(reference.name(), options);
    }
    return new LakeSearch(storage, connections.forPaths(), options, file -> false)
        .tableAt(reference.name());
  }

  private boolean isHalfMade(Path folder) throws IOException {
    for (PathConnector connector : connections.forPaths()) {
      if (connector.isHalfMade(folder)) {
        return true;
      }
    }
    return false;
  }

  private boolean isExistingPath(TableReference reference) throws IOException {
    return connections.isPath(reference)
        && storage.status(storage.path(reference.name())).isPresent();
  }
}
