package io.tablewright.core.config;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.Factory;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.config.Config.Connection;
import io.tablewright.core.option.Faults;
import io.tablewright.core.option.OptionCheck;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code tablewright.yaml}, and reports all that is wrong with it at once. */
public final class ConfigFile {
  public static final String DEFAULT_NAME = "tablewright.yaml";

  private static final List<String> KEYS = List.of("connections", "spark", "time-zone");
  private static final Pattern CONNECTION_NAME = Pattern.compile("[A-Za-z][\\w-]+");

  private final String file;
  private final Storage.Request<InputStream> content;
  private final Plugins plugins;
  private final Secrets secrets;

  public ConfigFile(Path file, Plugins plugins, Secrets secrets) {
    this(file.toString(), () -> Files.newInputStream(file), plugins, secrets);
  }

  public ConfigFile(
      String file, Storage.Request<InputStream> content, Plugins plugins, Secrets secrets) {
    this.file = file;
    this.content = content;
    this.plugins = plugins;
    this.secrets = secrets;
  }

  public Config read() {
    Faults faults = new Faults();
    Map<String, YamlNode> sections =
        YamlNode.read(file, content, "line ", faults)
            .map(root -> root.entries(KEYS))
            .orElse(Map.of());
    Map<String, Connection> connections = new HashMap<>();
    entries(sections, "connections")
        .forEach(
            (name, entry) ->
                connection(name, entry).ifPresent(read -> connections.put(name, read)));
    Map<String, String> spark = new HashMap<>();
    entries(sections, "spark")
        .forEach((name, value) -> spark.put(name, resolve(value, value.text())));
    String zoneKey = Config.TIME_ZONE.name();
    ZoneId zone =
        Optional.ofNullable(sections.get(zoneKey))
            .map(node -> check(List.of(Config.TIME_ZONE), node, Map.of(zoneKey, node)))
            .flatMap(options -> options.find(Config.TIME_ZONE))
            .orElse(Config.EMPTY.timeZone());
    faults.throwIfAny(file);
    return Config.of(connections, spark, zone);
  }

  private static Map<String, YamlNode> entries(Map<String, YamlNode> sections, String key) {
    return Optional.ofNullable(sections.get(key)).map(YamlNode::entries).orElse(Map.of());
  }

  private Optional<Connection> connection(String name, YamlNode entry) {
    if (!CONNECTION_NAME.matcher(name).matches()) {
      entry.fault(name + " cannot name a connection. Use two or more letters, digits, - or _.");
    }
    Map<String, YamlNode> settings = entry.entries();
    String type = Optional.ofNullable(settings.remove("type")).map(YamlNode::text).orElse(name);
    Optional<ConnectorFactory> factory = plugins.connector(type);
    if (factory.isEmpty()) {
      List<String> types = plugins.connectors().stream().map(Factory::name).collect(toList());
      entry.fault(name + " needs the type of a connector. " + Spelling.hint(type, types) + ".");
    }
    return factory.map(found -> Connection.of(found, check(found.options(), entry, settings)));
  }

  private Options check(List<Option<?>> declared, YamlNode owner, Map<String, YamlNode> entries) {
    Set<String> secret =
        declared.stream()
            .filter(option -> option.is(Option.Trait.SECRET))
            .map(Option::name)
            .collect(toSet());
    // The check resolves secret options itself, and a value must not be resolved twice.
    Map<String, List<String>> given = new LinkedHashMap<>();
    entries.forEach(
        (key, node) ->
            given.put(
                key,
                node.texts().stream()
                    .map(text -> secret.contains(key) ? text : resolve(node, text))
                    .collect(toList())));
    return new OptionCheck(secrets)
        .check(declared, given, (key, fault) -> entries.getOrDefault(key, owner).fault(fault));
  }

  private String resolve(YamlNode node, String text) {
    try {
      return secrets.resolve(text);
    } catch (TablewrightException unresolved) {
      node.fault(TablewrightException.describe(unresolved));
      return text;
    }
  }
}
