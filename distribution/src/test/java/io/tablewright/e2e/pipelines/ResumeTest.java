package io.tablewright.e2e.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class ResumeTest {
  private static final String FAILS_ONCE =
      """
      params: {who: nobody}
      steps:
        - {id: a, task: probe, with: {say: aa, writes: true}}
        - {id: b, task: probe, needs: a, with: {say: b, ends: failed}}
        - {id: c, task: probe, needs: b, with: {say: "${steps.a.length} ${params.who} ${run.date}"}}
      """;
  private static final String HANGS =
      """
      steps:
        - {id: a, task: probe, with: {say: a, writes: true}}
        - {id: safe, task: probe, needs: a, with: {say: safe, await: go}}
        - {id: append, task: probe, needs: a, with: {say: append, await: go, writes: true}}
        - {id: z, task: probe, needs: [safe, append], with: {say: z}}
      """;

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = new Workbench(Shell.in(folder).at("2026-05-01T02:00Z"));
  }

  private Workbench nextDay() {
    return new Workbench(bench.shell().at("2026-05-02T09:00Z"));
  }

  @Test
  void resumeKeepsFinishedStepsTheirNumbersTheParametersAndTheDate() throws Exception {
    bench.write("p.yaml", FAILS_ONCE);
    assertThat(bench.go("--resume").exits(2).err()).contains("there is no run to resume");
    bench.go("--param", "who=me").exits(3);
    assertThat(nextDay().go("--resume").ok().columns("attempts")).containsExactly("0", "1", "1");
    nextDay().go("--resume").ok();
    assertThat(bench.trace()).containsExactly("aa", "b", "b", "2 me 2026-05-01");
  }

  @Test
  void resumeRefusesOtherStepsParametersOrFormatsButNotOtherRetries() throws Exception {
    bench.write("p.yaml", FAILS_ONCE).go().exits(3);
    assertThat(bench.go("--resume", "--param", "who=you").exits(2).err()).contains("have changed");
    bench.write("p.yaml", FAILS_ONCE.replace("say: aa", "say: ab"));
    assertThat(bench.go("--resume").exits(2).err()).contains("have changed");
    bench.write("p.yaml", "# Mended.\n" + FAILS_ONCE.replace("id: b,", "id: b, retries: 1,"));
    bench.go("--resume").ok();
    for (Path file : stateFiles()) {
      Files.writeString(file, Files.readString(file).replace("\"format\":2", "\"format\":3"));
    }
    assertThat(bench.go("--resume").exits(2).err()).contains("a newer Tablewright wrote it");
  }

  @Test
  void aFailedWriteIsUnknownUntilTheUserDecides() throws Exception {
    String pipeline =
        """
        steps:
          - {id: a, task: probe, retries: 3, with: {say: a, ends: failed, writes: true}}
          - {id: b, task: probe, retries: 3, with: {say: b, ends: failed, writes: true}}
          - {id: c, task: probe, retries: 3, retry-delay: 0, repeatable: true, with: {say: c, ends: failed, writes: true}}
        """;
    bench.write("p.yaml", pipeline);
    assertThat(bench.go().exits(3).columns("status")).containsExactly("unknown", "unknown", "ok");
    assertThat(bench.go("--resume").exits(3).err()).contains("--rerun a or --mark-done a");
    bench.go("--rerun", "a", "--mark-done", "b").ok();
    assertThat(bench.trace()).containsExactlyInAnyOrder("a", "a", "b", "c", "c");
  }

  @Test
  void sqlThatHasInsertedIsNotResumedBlindly() throws Exception {
    Shell.spark().sql("CREATE TABLE pipelines_log (n INT) USING parquet");
    bench.write(
        "p.yaml",
        """
        steps:
          - {id: half, task: sql, with: {statements: ["INSERT INTO pipelines_log VALUES (1)", "SELECT * FROM nowhere"]}}
          - {id: none, task: sql, with: {statements: ["INSERT INTO nowhere VALUES (1)"]}}
        """);
    bench.go().exits(2);
    assertThat(bench.go("--resume").exits(3).columns("status", "attempts"))
        .containsExactly("unknown 0", "failed 1");
    assertThat(Shell.spark().table("pipelines_log").count()).isEqualTo(1);
    Shell.spark().sql("DROP TABLE pipelines_log");
  }

  @Test
  void oneStepRunsAloneAndAResumeDoesNotRepeatIt() throws Exception {
    bench.write("p.yaml", FAILS_ONCE);
    assertThat(bench.go("--step", "c").exits(2).err()).contains("a has not finished yet");
    bench.go().exits(3);
    assertThat(nextDay().go("--step", "b").ok().columns("step")).containsExactly("b");
    nextDay().go("--resume").ok();
    bench.go("--step", "c").ok();
    assertThat(bench.trace())
        .containsExactly("aa", "b", "b", "2 nobody 2026-05-01", "2 nobody 2026-05-01");
    assertThat(bench.go("--step", "cc").exits(2).err()).contains("The nearest is c");
  }

  @Test
  void aNamedRunIsCarriedOnFromSharedState() throws Exception {
    bench.write("p.yaml", FAILS_ONCE);
    Object[] args = {"--run-id", "app:1/x", "--state", bench.path("shared").toUri()};
    bench.go(args).exits(3);
    bench.go(args).ok();
    assertThat(bench.trace()).containsOnlyOnce("aa");
    assertThat(bench.path(".tablewright/runs")).doesNotExist();
  }

  @Test
  void aRecordCutShortByAKillCountsForNothing() throws Exception {
    bench.write("p.yaml", FAILS_ONCE).go().exits(3);
    Path end = stateFiles().stream().filter(file -> file.endsWith("0-2.json")).findAny().get();
    String whole = Files.readString(end);
    for (int length : new int[] {0, 1, whole.length() / 2, whole.length() - 2}) {
      Files.writeString(end, whole.substring(0, length));
      assertThat(bench.go("--resume").exits(3).columns("status")).first().isEqualTo("unknown");
    }
  }

  @Test
  void secretsReachNeitherOutputNorState() throws Exception {
    bench = new Workbench(bench.shell().with("TOKEN", "s3cr3t-env"));
    bench.write(
        "p.yaml",
        """
        params: {token: }
        steps:
          - {id: a, task: probe, with: {say: a, ends: failed, token: "${env:TOKEN}"}}
          - {id: b, task: probe, with: {say: b, ends: failed, token: "Bearer ${params.token}"}}
        """);
    Run run = bench.go("--param", "token=s3cr3t-given").exits(3);
    assertThat(run.out() + run.err()).contains("down ***").doesNotContain("s3cr3t");
    assertThat(stateFiles())
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).content().doesNotContain("s3cr3t"));
    bench.go("--resume", "--param", "token=rotated").ok();
  }

  @Test
  void afterAKillOnlyTheInterruptedWriteNeedsAnOrder() throws Exception {
    Process process = startHanging();
    try {
      assertThat(bench.go("--resume").exits(2).err()).contains("it is still running");
    } finally {
      process.destroyForcibly().waitFor();
    }
    bench.release("go");
    assertThat(bench.go("--resume").exits(3).columns("status", "attempts"))
        .containsExactly("ok 0", "ok 1", "unknown 0", "skipped 0");
    bench.go("--rerun", "append").ok();
    assertThat(bench.trace()).containsOnlyOnce("a", "z");
  }

  @Test
  void sigtermCancelsWhatRunsAndStillGivesTheResultAndTheMetrics() throws Exception {
    Process process = startHanging();
    process.toHandle().destroy();
    Run run = Shell.finish(process).exits(143);
    assertThat(run.columns("status")).containsExactly("ok", "failed", "unknown", "skipped");
    assertThat(run.err()).contains("Cancelled, as the run was stopped");
    assertThat(bench.path("m.prom"))
        .content()
        .contains("tablewright_exit_status{name=\"p\",step=\"\",task=\"run\"} 3.0");
  }

  private Process startHanging() throws Exception {
    bench.write("p.yaml", HANGS);
    Process process =
        bench.process(List.of(), "run", "p.yaml", "--format=json", "--metrics-file=m.prom").start();
    Workbench.await("the steps", () -> bench.trace().size() == 3 || !process.isAlive());
    return process;
  }

  private List<Path> stateFiles() throws IOException {
    try (Stream<Path> files = Files.walk(bench.path(".tablewright/runs"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
