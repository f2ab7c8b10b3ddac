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
final class HttpOutlet implements Outlet {
  private final HttpServer server;

  /** Several, so that a client that stalls does not keep Prometheus out. */
  private final ExecutorService threads = Executors.newFixedThreadPool(4);

  private MetricSet set;
  private volatile byte[] page;

  static final class Factory implements Outlet.Factory {
    private final FileOutlet.Factory files;
    private final Context context;

    @Inject
    Factory(FileOutlet.Factory files, Context context) {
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
      HttpOutlet endpoint =
          new HttpOutlet(
              options.get(MetricOptions.LISTEN),
              options.has(MetricOptions.FILE) ? files.open(options).read() : MetricSet.EMPTY);
      context.say("Metrics are at " + endpoint.url());
      return endpoint;
    }
  }

  private HttpOutlet(InetSocketAddress address, MetricSet set) throws IOException {
    this.set = set;
    this.page = set.text().getBytes(UTF_8);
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
  public void publish(List<MetricSample> round) {
    set = set.with(round);
    page = set.text().getBytes(UTF_8);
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
