package io.tablewright.e2e.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the real Prometheus, Pushgateway and promtool. All listen on loopback only. */
@Tag("ci")
class PrometheusTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path MONITORING = Shell.EXAMPLES.resolve("monitoring");
  private static final String SUCCESS = "tablewright_last_success_timestamp_seconds";

  private final List<Process> servers = new ArrayList<>();
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = Workbench.in(folder);
  }

  @AfterEach
  void stopServers() throws InterruptedException {
    for (Process server : servers) {
      server.destroyForcibly().waitFor();
    }
  }

  @Test
  void prometheusScrapesTheEndpointAndTheGateway() throws Exception {
    String gateway = freeAddress();
    start(
        new ProcessBuilder(
            "prometheus-pushgateway", "--web.listen-address=" + gateway, "--persistence.file="));
    Workbench.await("the gateway", () -> get(gateway + "/-/ready").isPresent());
    bench.write(
        "p.yaml",
        """
        name: pushed
        steps:
          - {id: a, task: probe, with: {say: t, tables: 2}}
          - {id: é, task: probe, with: {say: b, ends: [ok, failed]}}
        """);
    String push = "--metrics-push=http://" + gateway;
    assertThat(new Workbench(bench.shell().at("1970-01-01T00:10Z")).go(push).ok().err())
        .doesNotContain("Metrics");
    new Workbench(bench.shell().at("1970-01-01T00:20Z")).go(push).exits(3);

    bench.write("up.yaml", "steps: [{id: a, task: probe, with: {say: up, tables: 2}}]");
    String endpoint = freeAddress();
    String port = endpoint.substring(endpoint.indexOf(':') + 1);
    Process up =
        start(
            bench.process(List.of(), "run", "up.yaml", "--every=10m", "--metrics-listen=" + port));
    bench.write(
        "prometheus.yml",
        """
        global: {scrape_interval: 200ms}
        rule_files: ['%s']
        scrape_configs:
          - {job_name: own, honor_labels: true, static_configs: [{targets: ['%s', '%s']}]}
        """
            .formatted(MONITORING.resolve("alerts.yml"), gateway, endpoint));
    String prometheus = freeAddress();
    start(
        new ProcessBuilder(
            "prometheus",
            "--web.listen-address=" + prometheus,
            "--config.file=" + bench.path("prometheus.yml"),
            "--storage.tsdb.path=" + bench.path("tsdb")));
    Workbench.await(
        "both targets", () -> query(prometheus, "tablewright_exit_status{step=''}").size() == 2);

    assertThat(query(prometheus, SUCCESS + "{name='pushed',step=''}")).containsExactly("600");
    assertThat(query(prometheus, SUCCESS + "{name='pushed',step='é'}")).containsExactly("600");
    assertThat(query(prometheus, SUCCESS + "{name='pushed',step='a'}")).containsExactly("1200");
    assertThat(query(prometheus, "tablewright_exit_status{name='pushed',step=''}"))
        .containsExactly("3");
    assertThat(query(prometheus, "tablewright_table_rows{name='up',table='up1'}"))
        .containsExactly("1");
    for (JsonNode panel :
        JSON.readTree(MONITORING.resolve("dashboard.json").toFile()).get("panels")) {
      String expression =
          panel
              .at("/targets/0/expr")
              .asText()
              .replace("$name", ".*")
              .replace("rows_written", "length");
      assertThat(query(prometheus, expression)).as(expression).isNotEmpty();
    }
    bench.write("scraped", get(endpoint + "/metrics").orElseThrow());
    bench.exec("bash", "-c", "promtool check metrics < scraped").ok();
    up.toHandle().destroy();
    assertThat(up.waitFor(20, TimeUnit.SECONDS)).as("stops between rounds").isTrue();
  }

  @Test
  void promtoolAcceptsTheFileAndTheAlertRulesPassTheirTests() throws Exception {
    bench.run("count", Shell.EXAMPLES.resolve("lake"), "--metrics-file=m.prom").ok();
    bench.run("probe", "--say=a\"\\\nb", "--tables=2", "--metrics-file=m.prom").ok();
    assertThat(bench.path("m.prom")).content().contains("lake/sales/orders\",task=\"count\"}");
    bench.exec("bash", "-c", "promtool check metrics < m.prom").ok();
    bench.exec("promtool", "test", "rules", Workbench.RESOURCES.resolve("alerts.test.yml")).ok();
  }

  private Process start(ProcessBuilder server) throws IOException {
    File log = bench.path("server-" + servers.size() + ".log").toFile();
    Process process = server.redirectErrorStream(true).redirectOutput(log).start();
    servers.add(process);
    return process;
  }

  private static List<String> query(String prometheus, String expression) throws IOException {
    String answer =
        get(prometheus + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8))
            .orElse("{}");
    List<String> values = new ArrayList<>();
    JSON.readTree(answer)
        .at("/data/result")
        .forEach(series -> values.add(series.at("/value/1").asText()));
    return values;
  }

  private static Optional<String> get(String address) {
    try (InputStream in = URI.create("http://" + address).toURL().openStream()) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException notYet) {
      return Optional.empty();
    }
  }

  private static String freeAddress() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return "127.0.0.1:" + socket.getLocalPort();
    }
  }
}
