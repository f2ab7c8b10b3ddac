package io.tablewright.core.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.tablewright.api.Context;
import io.tablewright.api.option.Options;
import jakarta.inject.Inject;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Serves {@code /metrics} for as long as the command runs. */
final class Endpoint implements Outlet {
  private final HttpServer server;

  /** Several, so that a client that stalls does not keep Prometheus out. */
  private final ExecutorService threads = Executors.newFixedThreadPool(4);

  private Board board;
  private volatile byte[] page;

  static final class Factory implements Outlet.Factory {
    private final TextFile.Factory files;
    private final Context context;

    @Inject
    Factory(TextFile.Factory files, Context context) {
      this.files = files;
      this.context = context;
    }

    @Override
    public Optional<String> purpose(Options options) {
      return options
          .find(MetricOptions.LISTEN)
          .map(address -> "served on " + address.getHostString() + ":" + address.getPort());
    }

    /** A metrics file knows the last successes of earlier processes. */
    @Override
    public Outlet open(Options options) throws IOException {
      Endpoint endpoint =
          new Endpoint(
              options.get(MetricOptions.LISTEN),
              options.has(MetricOptions.FILE) ? files.open(options).read() : Board.EMPTY);
      context.say("Metrics are at " + endpoint.url());
      return endpoint;
    }
  }

  private Endpoint(InetSocketAddress address, Board board) throws IOException {
    this.board = board;
    this.page = board.text().getBytes(UTF_8);
    this.server =
        HttpServer.create(new InetSocketAddress(address.getHostString(), address.getPort()), 0);
    server.createContext("/metrics", this::serve);
    server.setExecutor(threads);
    server.start();
  }

  String url() {
    InetSocketAddress address = server.getAddress();
    String host = address.getAddress().getHostAddress();
    return "http://"
        + (host.contains(":") ? "[" + host + "]" : host)
        + ":"
        + address.getPort()
        + "/metrics";
  }

  @Override
  public void publish(List<Sample> round) {
    board = board.with(round);
    page = board.text().getBytes(UTF_8);
  }

  private void serve(HttpExchange exchange) throws IOException {
    byte[] body = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : page;
    try (OutputStream out = exchange.getResponseBody()) {
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(200, body.length == 0 ? -1 : body.length);
      out.write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
