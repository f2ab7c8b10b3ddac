package io.tablewright.e2e.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps with {@code when}, and what {@code runs} shows afterwards. */
class HandlersTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = Workbench.in(folder);
    bench.write(
        "p.yaml",
        """
        params: {ends: [ok]}
        steps:
          - {id: tell, task: probe, when: failure, with: {say: "${run.status}: ${run.failed_steps}"}}
          - {id: then, task: probe, needs: tell, with: {say: told}}
          - {id: load, task: probe, with: {say: load, ends: "${params.ends}"}}
          - {id: next, task: probe, needs: load, with: {say: next}}
          - {id: last, task: probe, needs: [next, then], when: always, with: {say: "last ${run.status} ${steps.next.length}"}}
        """);
  }

  @Test
  void aGoodRunSkipsWhatIsForAFailure() throws Exception {
    assertThat(bench.go().ok().columns("step", "status"))
        .containsExactly("load ok", "next ok", "tell skipped", "then skipped", "last ok");
    bench.go("--resume").ok();

    assertThat(bench.trace()).containsExactly("load", "next", "last ok 4");
    assertThat(bench.run("runs", "--format=json").ok().columns("pipeline", "status"))
        .containsExactly("p ok");
  }

  @Test
  void aFailureIsToldKeepsItsStatusAndIsToldAnewOnEachTry() throws Exception {
    bench.go("--param=ends=failed", "--param=ends=refused", "--param=ends=ok").exits(3);
    assertThat(bench.run("runs", "p.yaml", "--format=json").columns("status", "failed_steps"))
        .containsExactly("failed load");
    assertThat(bench.run("runs", "p", "--run-id=latest", "--format=json").columns("step", "status"))
        .containsExactly("load failed", "next skipped", "tell ok", "then ok", "last ok");

    bench.go("--resume").exits(1);
    bench.go("--resume").ok();

    assertThat(bench.trace())
        .containsExactly(
            "load",
            "failed: load",
            "told",
            "last failed unknown",
            "load",
            "refused: load",
            "told",
            "last refused unknown",
            "load",
            "next",
            "last ok 4");
  }

  @Test
  void underASchedulerAKilledStepCountsAsFailed() throws Exception {
    bench.go("--step=tell", "--run-id=a", "--attempt=1").ok();

    assertThat(bench.trace()).containsExactly("failed: load");
    assertThat(bench.run("runs", "--format=json").columns("run_id", "status"))
        .containsExactly("a unfinished");
  }

  @Test
  @Tag("ci")
  void aDagHasTheTriggerRulesAndFailsWithItsSteps() throws Exception {
    bench.run("airflow", "p.yaml", "--output=dag.py").ok();
    JsonNode tasks =
        bench
            .exec("/usr/bin/python3", Workbench.RESOURCES.resolve("load_dag.py"), "dag.py", "{}", 1)
            .ok()
            .json()
            .get("tasks");

    assertThat(tasks.findValuesAsText("rule"))
        .containsExactly(
            "all_success", "all_success", "one_failed", "all_success", "all_done", "none_failed");
    assertThat(tasks.at("/2/upstream").toString()).isEqualTo("[\"load\",\"next\"]");
    assertThat(tasks.at("/5/upstream")).hasSize(5);
  }

  @Test
  void inADagAStepNeedsTheOrdinaryStepsOfASubPipelineToo() throws Exception {
    bench.write(
        "gate.yaml",
        "steps: [{id: test, task: probe}, {id: warn, task: probe, when: failure}, {id: tidy, task: probe, when: always}]");
    bench.write(
        "p.yaml",
        "steps: [{id: gate, pipeline: gate.yaml}, {id: publish, task: probe, needs: gate}]");

    assertThat(
            bench
                .run("airflow", "p.yaml")
                .ok()
                .out()
                .lines()
                .filter(line -> line.endsWith(">> publish_task"))
                .map(String::strip))
        .containsExactly("gate_test_task >> publish_task", "gate_tidy_task >> publish_task");
  }

  @Test
  void aRefusedStepShowsItsRowsAndAToleratedOneSaysSo() throws Exception {
    bench.write("t.csv", "id\n7\n7\n");
    bench.write(
        "p.yaml",
        "steps: [{id: gate, task: check, allow-refused: true, with: {tables: t.csv, key: id}}]");

    assertThat(bench.run("run", "p.yaml").ok().out())
        .contains("refused (tolerated)", "gate.failed rows:");
    Run run = bench.go("--metrics-file=m.prom").ok();
    assertThat(run.columns("status", "tolerated")).containsExactly("refused true");
    assertThat(run.json().at("/gate.failed_rows/0/id").asText()).isEqualTo("7");
    assertThat(bench.path("m.prom"))
        .content()
        .containsPattern("check_passed\\{check=\"key is unique\".*step=\"gate\".*} 0.0");
    assertThat(bench.run("runs", "--format=json").columns("status")).containsExactly("ok", "ok");
    assertThat(bench.shell().at("2100-01-01T00:00:00Z").json("runs", "--since=7d").number("runs"))
        .isZero();
  }

  @Test
  void aRunOfFormat1IsListed() throws Exception {
    String state = "--state=" + Workbench.RESOURCES.resolve("format-1/state");

    assertThat(bench.run("runs", state, "--format=json").ok().columns("pipeline", "run_id"))
        .containsExactly("p first");
    assertThat(bench.run("runs", state, "--run-id=first", "--format=json").rows()).hasSize(3);
  }
}
