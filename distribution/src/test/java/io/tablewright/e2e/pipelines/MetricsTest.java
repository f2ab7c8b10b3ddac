package io.tablewright.e2e.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
  private static final String SUCCESS = "tablewright_last_success_timestamp_seconds";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = Workbench.in(folder);
  }

  private Workbench at(long epochSecond) {
    return new Workbench(bench.shell().at(Instant.ofEpochSecond(epochSecond).toString()));
  }

  @Test
  void anyTaskGetsMetricsAndAFailureKeepsTheLastSuccess() throws Exception {
    Object[] probe = {
      "probe",
      "--ends=ok,failed",
      "--say=q\"\\$1",
      "--tables=3",
      "--metrics-tables=2",
      "--metrics-file=m.prom"
    };
    at(1000).run(probe).ok();
    at(1500).run("plugins", "--metrics-file=m.prom").ok();
    String labels = "{name=\"probe\",step=\"\",task=\"probe\"} ";
    assertThat(metrics())
        .contains(
            "tablewright_result_number{name=\"probe\",number=\"length\",step=\"\",task=\"probe\"} 5.0",
            "tablewright_table_rows{name=\"probe\",step=\"\",table=\"q\\\"\\\\$11\",task=\"probe\"} 1.0",
            "tablewright_tables_omitted" + labels + "1.0")
        .filteredOn(line -> line.startsWith("tablewright_table_rows"))
        .hasSize(2);
    at(2000).run(probe).exits(3);
    assertThat(metrics())
        .contains(
            SUCCESS + labels + "1000.0",
            SUCCESS + "{name=\"plugins\",step=\"\",task=\"plugins\"} 1500.0",
            "tablewright_last_completion_timestamp_seconds" + labels + "2000.0",
            "tablewright_exit_status" + labels + "3.0");
  }

  @Test
  void stepsKeepTheirLastSuccessEvenWhenThePipelineNoLongerLoads() throws Exception {
    bench.write("p.yaml", "steps: [{id: a, task: probe}]");
    at(1_800_000_000).go("--metrics-file=m.prom").ok();
    bench.write("p.yaml", "steps: [");
    at(1_900_000_000).go("--metrics-file=m.prom").exits(2);
    assertThat(metrics())
        .contains(
            SUCCESS + "{name=\"p\",step=\"\",task=\"run\"} 1.8E9",
            SUCCESS + "{name=\"p\",step=\"a\",task=\"probe\"} 1.8E9",
            "tablewright_exit_status{name=\"p\",step=\"\",task=\"run\"} 2.0");
    bench.write("p.yaml", "steps: [{id: b, task: probe}]").go("--metrics-file=m.prom").ok();
    assertThat(metrics()).noneMatch(line -> line.contains("step=\"a\""));
  }

  @Test
  void aMetricsFailureIsToldAndFailsNothing() throws Exception {
    bench.write("file", "");
    try (ServerSocket hangsUp = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      new Thread(() -> hangUp(hangsUp)).start();
      int port = hangsUp.getLocalPort();
      Run run =
          bench.run(
              "probe",
              "--metrics-file=file/m.prom",
              "--metrics-listen=" + port,
              "--metrics-push=http://me:hunter2@127.0.0.1:" + port);
      assertThat(run.ok().err())
          .contains("were not written to", "were not served on", "were not pushed to")
          .doesNotContain("hunter2");
    }
  }

  @Test
  void roundsGoOnAfterAFailureAndOldRunsAreDeleted() throws Exception {
    bench.write("p.yaml", "steps: [{id: a, task: probe, with: {ends: failed}}]");
    assertThat(bench.go("--every=1ms", "--rounds=105").ok().out().lines()).hasSize(105);
    assertThat(bench.path(".tablewright/runs/p").toFile().list()).hasSize(200);
    bench.write("p.yaml", "steps: []").go("--every=1ms").exits(2);
  }

  @Test
  void aPlainCommandLoadsNothingOfPipelinesMetricsOrYaml() throws Exception {
    Shell.finish(bench.process(List.of("-Xlog:class+load:file=classes"), "probe").start()).ok();
    assertThat(Files.readAllLines(bench.path("classes")))
        .anyMatch(line -> line.contains("core.cli.Cli "))
        .noneMatch(
            line ->
                line.matches(
                    ".*(core\\.(plan|run|state|metrics|airflow)\\.(?!MetricOptions)|micrometer|snakeyaml).*source:.*"));
  }

  private static void hangUp(ServerSocket server) {
    while (!server.isClosed()) {
      try {
        server.accept().close();
      } catch (IOException closed) {
        return;
      }
    }
  }

  private List<String> metrics() throws IOException {
    return Files.readAllLines(bench.path("m.prom"));
  }
}
