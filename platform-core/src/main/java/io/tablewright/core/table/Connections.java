package io.tablewright.core.table;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.connector.PathConnector;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.config.Config;
import io.tablewright.core.config.Config.Connection;
import io.tablewright.core.config.ConfigFile;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plugin.Plugins;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The configured connections and those that need no configuration, each made on first use. */
public final class Connections implements AutoCloseable {
  private final Map<String, Connection> declared = new TreeMap<>();
  private final Map<String, Connector> made = new HashMap<>();
  private final Plugins plugins;
  private final Supplier<Context> context;

  public Connections(Plugins plugins, Config config, Supplier<Context> context) {
    this.plugins = plugins;
    this.context = context;
    for (ConnectorFactory factory : plugins.connectors()) {
      if (factory.options().stream().noneMatch(option -> option.is(Option.Trait.REQUIRED))) {
        declared.put(factory.name(), Connection.of(factory, Options.NONE));
      }
    }
    declared.putAll(config.connections());
  }

  public List<Map<String, String>> sparkSettings() {
    return declared.values().stream()
        .map(connection -> connection.factory().sparkSettings(connection.settings()))
        .collect(toList());
  }

  void say(String message) {
    context.get().say(message);
  }

  boolean has(String name) {
    return declared.containsKey(name);
  }

  /** Refuses a reference to a connection that does not exist, without any I/O. */
  public void check(String reference) {
    TableReference.parse(reference, this::has).connection().ifPresent(this::declaration);
  }

  Stream<ConnectorFactory> factories() {
    return plugins.connectors().stream();
  }

  Optional<ConnectorFactory> factory(String connection) {
    return Optional.ofNullable(declared.get(connection)).map(Connection::factory);
  }

  /** The connectors that a reference may turn out to belong to. */
  Stream<ConnectorFactory> candidates(String reference) {
    return TableReference.parse(reference, this::has)
        .connection()
        .map(Stream::of)
        .orElseGet(
            () -> declared.keySet().stream().filter(name -> get(name) instanceof PathConnector))
        .map(name -> declaration(name).factory());
  }

  private Connection declaration(String name) {
    Connection connection = declared.get(name);
    if (connection == null) {
      throw TablewrightException.invalid(
          name,
          "no such connection is configured in " + ConfigFile.DEFAULT_NAME,
          Spelling.hint(name, declared.keySet()));
    }
    return connection;
  }

  synchronized Connector get(String name) {
    Connection connection = declaration(name);
    Connector connector = made.get(name);
    if (connector == null) {
      connector = connection.factory().create(name, connection.settings(), context.get());
      made.put(name, connector);
    }
    return connector;
  }

  boolean isPath(TableReference reference) {
    return reference.connection().map(name -> get(name) instanceof PathConnector).orElse(true);
  }

  /** The connectors that recognize paths, those with the strongest evidence first. */
  List<PathConnector> forPaths() {
    return declared.keySet().stream()
        .map(this::get)
        .filter(PathConnector.class::isInstance)
        .map(PathConnector.class::cast)
        .sorted(comparing(PathConnector::evidence))
        .collect(toList());
  }

  /** Work is finished by now, so a connector that fails to close is only reported. */
  @Override
  public synchronized void close() {
    made.forEach(
        (name, connector) -> {
          try {
            if (connector instanceof AutoCloseable) {
              ((AutoCloseable) connector).close();
            }
          } catch (Exception failure) {
            say("Closing " + name + ": " + TablewrightException.describe(failure));
          }
        });
    made.clear();
  }
}
