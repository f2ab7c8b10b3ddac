package io.tablewright.iceberg;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.LoadTableResponse;
import org.apache.iceberg.shaded.com.fasterxml.jackson.annotation.JsonAutoDetect;
import org.apache.iceberg.shaded.com.fasterxml.jackson.annotation.PropertyAccessor;
import org.apache.iceberg.shaded.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.iceberg.shaded.com.fasterxml.jackson.databind.PropertyNamingStrategies;

/** A REST catalog on loopback: Iceberg's own handlers, over a folder. */
final class RestServer implements AutoCloseable {
  static final String TOKEN = "rest-secret";
  private static final ObjectMapper JSON = new ObjectMapper();

  static {
    JSON.setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY);
    JSON.setPropertyNamingStrategy(new PropertyNamingStrategies.KebabCaseStrategy());
    RESTSerializers.registerAll(JSON);
  }

  private final HadoopCatalog catalog;
  private final HttpServer server;

  /** Runs before the next commit is looked at. */
  final Queue<Runnable> beforeCommits = new ConcurrentLinkedQueue<>();

  RestServer(Path warehouse) throws IOException {
    catalog =
        new HadoopCatalog(Shell.spark().sparkContext().hadoopConfiguration(), warehouse.toString());
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/v1/", this::serve);
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void serve(HttpExchange call) throws IOException {
    int code = 200;
    Object answer;
    try {
      answer = answer(call);
    } catch (RuntimeException failure) {
      String type = failure.getClass().getSimpleName();
      code =
          type.startsWith("NoSuch")
              ? 404
              : type.startsWith("NotAuth")
                  ? 401
                  : type.matches("Already.*|CommitFailed.*") ? 409 : 500;
      answer =
          ErrorResponse.builder()
              .responseCode(code)
              .withType(type)
              .withMessage(failure.getMessage())
              .build();
    }
    byte[] body = JSON.writeValueAsBytes(answer);
    call.sendResponseHeaders(code, body.length);
    try (call) {
      call.getResponseBody().write(body);
    }
  }

  private Object answer(HttpExchange call) throws IOException {
    if (!("Bearer " + TOKEN).equals(call.getRequestHeaders().getFirst("Authorization"))) {
      throw new NotAuthorizedException("Unknown token");
    }
    String[] path = call.getRequestURI().getPath().substring("/v1/".length()).split("/");
    boolean posts = call.getRequestMethod().equals("POST");
    if (path.length == 1) {
      return path[0].equals("config")
          ? ConfigResponse.builder().build()
          : CatalogHandlers.listNamespaces(catalog, Namespace.empty());
    }
    Namespace namespace = Namespace.of(path[1]);
    if (path.length == 2) {
      return CatalogHandlers.loadNamespace(catalog, namespace);
    }
    if (path.length == 3) {
      return posts
          ? CatalogHandlers.stageTableCreate(
              catalog, namespace, JSON.readValue(call.getRequestBody(), CreateTableRequest.class))
          : CatalogHandlers.listTables(catalog, namespace);
    }
    TableIdentifier table = TableIdentifier.of(namespace, path[3]);
    if (!posts) {
      return LoadTableResponse.builder()
          .withTableMetadata(((BaseTable) catalog.loadTable(table)).operations().current())
          .build();
    }
    Optional.ofNullable(beforeCommits.poll()).ifPresent(Runnable::run);
    return CatalogHandlers.updateTable(
        catalog, table, JSON.readValue(call.getRequestBody(), UpdateTableRequest.class));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
