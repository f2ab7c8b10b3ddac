package io.tablewright.iceberg;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.connector.ListingConnector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.Wildcard;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SessionCatalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.exceptions.RESTException;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a REST catalog. Their files are reached as all others are, by this run's own
 * rights.
 */
final class RestConnector implements ListingConnector, CreatingConnector, Closeable {
  private final String connection;
  private final Options settings;
  private final Context context;
  private final Storage storage;
  private final SessionCatalog.SessionContext session = SessionCatalog.SessionContext.createEmpty();
  private @Nullable RESTSessionCatalog catalog;

  RestConnector(String connection, Options settings, Context context) {
    this.connection = connection;
    this.settings = settings;
    this.context = context;
    this.storage = context.engine().storage();
  }

  private synchronized RESTSessionCatalog catalog() {
    if (catalog == null) {
      Map<String, String> properties =
          new HashMap<>(Map.of("rest-metrics-reporting-enabled", "false"));
      IcebergConnectorFactory.OF_CATALOG.forEach(
          option -> settings.find(option).ifPresent(value -> properties.put(option.name(), value)));
      RESTSessionCatalog opened =
          new RESTSessionCatalog(
              all ->
                  HTTPClient.builder(all)
                      .uri(all.get("uri"))
                      .withHeaders(RESTUtil.configHeaders(all))
                      .build(),
              (user, all) -> new StorageFileIO(storage));
      opened.initialize(connection, properties);
      catalog = opened;
    }
    return catalog;
  }

  @Override
  public Optional<Table> resolve(String name, Options options) throws IOException {
    TableIdentifier identifier = identifier(name);
    return explained(() -> load(identifier, options));
  }

  private Optional<Table> load(TableIdentifier identifier, Options options) throws IOException {
    try {
      TableOperations operations =
          ((HasTableOperations) catalog().loadTable(session, identifier)).operations();
      TableMetadata metadata = operations.current();
      Path location = new Path(metadata.location());
      TableHome home = new Home(operations, TableMetadataParser.toJson(metadata), location);
      return Optional.of(
          new IcebergTable(name(identifier, Storage.display(location)), home, options, context));
    } catch (NoSuchTableException | NoSuchNamespaceException absent) {
      return Optional.empty();
    }
  }

  @Override
  public List<Table> list(String pattern, Options options) throws IOException {
    if (!pattern.contains("*")) {
      return resolve(pattern, options).stream().collect(toList());
    }
    int dot = pattern.lastIndexOf('.');
    Wildcard namespace = Wildcard.of(dot < 0 ? "*" : pattern.substring(0, dot));
    Wildcard table = Wildcard.of(pattern.substring(dot + 1));
    List<Namespace> chosen = explained(() -> below(Namespace.empty()));
    chosen.removeIf(each -> !namespace.matches(each.toString()));
    List<Table> found = new ArrayList<>();
    storage.each(chosen, each -> tablesIn(each, table, options)).forEach(found::addAll);
    return found;
  }

  private List<Namespace> below(Namespace parent) throws IOException {
    // A catalog without nested namespaces may answer with those at its top.
    List<Namespace> children =
        catalog().listNamespaces(session, parent).stream()
            .filter(child -> child.length() > parent.length())
            .collect(toList());
    List<Namespace> all = new ArrayList<>(children);
    storage.each(children, this::below).forEach(all::addAll);
    return all;
  }

  private List<Table> tablesIn(Namespace namespace, Wildcard table, Options options)
      throws IOException {
    List<TableIdentifier> names;
    try {
      names =
          catalog().listTables(session, namespace).stream()
              .filter(each -> table.matches(each.name()))
              .collect(toList());
    } catch (RuntimeException unlisted) {
      return List.of(BrokenTable.of(name(TableIdentifier.of(namespace, "*"), null), unlisted));
    }
    return storage.each(names, each -> loadOrBroken(each, options)).stream()
        .flatMap(Optional::stream)
        .collect(toList());
  }

  private Optional<Table> loadOrBroken(TableIdentifier identifier, Options options) {
    try {
      return load(identifier, options);
    } catch (IOException | RuntimeException unloaded) {
      return Optional.of(BrokenTable.of(name(identifier, null), unloaded));
    }
  }

  @Override
  public Staged stageNew(String name, Data data, Options options) throws IOException {
    TableIdentifier identifier = identifier(name);
    if (!explained(() -> catalog().namespaceExists(session, identifier.namespace()))) {
      throw TablewrightException.invalid(
          connection + ":" + name,
          "there is no namespace " + identifier.namespace(),
          "Check the name, or create it first");
    }
    return NewIcebergTable.inCatalog(
        name(identifier, null),
        catalog().asCatalog(session),
        identifier,
        Map.of(),
        data,
        options,
        context);
  }

  private TableIdentifier identifier(String name) {
    if (!name.matches("[^.*]+(\\.[^.*]+)+")) {
      throw TablewrightException.invalid(
          connection + ":" + name, "one table is needed here", "Write NAMESPACE.TABLE, without *");
    }
    return TableIdentifier.parse(name);
  }

  private TableName name(TableIdentifier identifier, @Nullable String location) {
    return TableName.of(
        connection, identifier.namespace().toString(), null, identifier.name(), location);
  }

  private <T> T explained(Storage.Request<T> request) throws IOException {
    try {
      return request.call();
    } catch (NotAuthorizedException | ForbiddenException denied) {
      throw TablewrightException.invalid(
              connection,
              "the catalog refuses this login: " + TablewrightException.describe(denied),
              "Check the connection's token or credential, and its grants")
          .causedBy(denied);
    } catch (RESTException failure) {
      throw TablewrightException.failed(
              connection,
              "the catalog gives no answer: " + TablewrightException.describe(failure),
              "Check that it runs, and the connection's uri and warehouse")
          .causedBy(failure);
    }
  }

  @Override
  public synchronized void close() throws IOException {
    if (catalog != null) {
      catalog.close();
    }
  }

  private static final class Home implements TableHome {
    private final TableOperations operations;
    private final String metadata;
    private final Path location;

    Home(TableOperations operations, String metadata, Path location) {
      this.operations = operations;
      this.metadata = metadata;
      this.location = location;
    }

    @Override
    public Work<TableState> reader() {
      String json = metadata;
      return storage -> TableState.of(TableMetadataParser.fromJson(json), storage);
    }

    @Override
    public TableOperations operations() {
      return operations;
    }

    @Override
    public Path location() {
      return location;
    }
  }
}
