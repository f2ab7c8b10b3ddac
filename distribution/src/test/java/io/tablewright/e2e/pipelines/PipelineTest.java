package io.tablewright.e2e.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.Status;
import io.tablewright.core.Tablewright;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class PipelineTest {
  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) {
    bench = Workbench.in(folder);
  }

  @Test
  void independentStepsRunSideBySideAndValuesFlowOn() throws Exception {
    bench = new Workbench(bench.shell().at("2026-05-01T23:30Z"));
    bench.write(
        "p.yaml",
        """
        params: {who: nobody, file: "in/${run.date}.csv"}
        steps:
          - {id: c, task: probe, needs: b, with: {say: "${steps.a.length} ${params.who} ${params.file} $${x}"}}
          - {id: a, task: probe, with: {say: aaa, await: b}}
          - {id: b, task: probe, with: {say: b, await: aaa}}
        """);
    Run run = bench.go("--param", "who=${run.id}", "--time-zone", "Asia/Tokyo").ok();
    assertThat(run.columns("step", "status")).containsExactly("a ok", "b ok", "c ok");
    assertThat(run.rows().get(0).get("summary").toString()).isEqualTo("{\"length\":3}");
    assertThat(bench.trace()).last().isEqualTo("3 ${run.id} in/2026-05-02.csv ${x}");
  }

  @Test
  void aFailureSkipsItsDependantsWhileOtherBranchesFinish() throws Exception {
    bench.write(
        "p.yaml",
        """
        steps:
          - {id: a, task: probe, with: {say: a, ends: failed}}
          - {id: b, task: probe, needs: [a]}
          - {id: c, task: probe, needs: [b]}
          - {id: d, task: probe, allow-refused: true, with: {say: d, ends: refused}}
          - {id: e, task: probe, needs: [d], with: {say: e}}
        """);
    Run run = bench.go().exits(3);
    assertThat(run.columns("step", "status"))
        .containsExactly("a failed", "b skipped", "c skipped", "d refused", "e ok");
    assertThat(run.json().get("summary").toString())
        .isEqualTo("{\"succeeded\":2,\"failed\":1,\"skipped\":2,\"tolerated\":1}");
  }

  @ParameterizedTest
  @CsvSource({
    "'failed,failed', 0, ok 3",
    "'failed,failed,failed', 3, failed 3",
    "refused, 1, refused 1",
    "invalid, 2, failed 1"
  })
  void onlySystemFailuresAreRetried(String ends, int exit, String line) throws Exception {
    bench.write(
        "p.yaml",
        "steps: [{id: a, task: probe, retries: 2, retry-delay: 10ms, with: {ends: [%s]}}]"
            .formatted(ends));
    Run run = bench.go().exits(exit);
    assertThat(run.columns("status", "attempts")).containsExactly(line);
    assertThat(run.err().contains("retry 2 of 2 in 0.02s")).isEqualTo(line.endsWith("3"));
  }

  @Test
  void aSubPipelineRepeatsOverAListAndIsRetriedAsAUnit() throws Exception {
    bench.write(
        "lib/sub.yaml",
        """
        params: {name: , ends: []}
        steps:
          - {id: one, task: probe, with: {say: "one ${params.name}", writes: true}}
          - {id: two, needs: one, pipeline: inner.yaml, with: {name: "${params.name}", ends: "${params.ends}"}}
        """);
    bench.write(
        "lib/inner.yaml",
        """
        params: {name: , ends: }
        steps: [{id: x, task: probe, with: {say: "two ${params.name}", ends: "${params.ends}"}}]
        """);
    bench.write(
        "p.yaml",
        """
        steps:
          - id: load
            pipeline: lib/sub.yaml
            for-each: [{name: emp, ends: [failed]}, {name: dept, ends: []}]
            retries: 1
            retry-delay: 1ms
            with: {name: "${item.name}", ends: "${item.ends}"}
          - {id: last, task: probe, with: {say: "${steps.load.dept.two.x.length}"}}
        """);
    assertThat(bench.go().ok().columns("step", "attempts"))
        .containsExactly(
            "load.emp.one 1", "load.emp.two.x 2", "load.dept.one 1", "load.dept.two.x 1", "last 1");
    assertThat(bench.trace()).last().isEqualTo("8");
  }

  @Test
  void everyFaultIsReportedAtOnceWithFileAndLineAndNothingRuns() throws Exception {
    bench.write("sub.yaml", "params: {must: }\nsteps:\n  - {id: s, pipeline: sub.yaml}\n");
    bench.write(
        "p.yaml",
        """
        params: {source: x}
        steps:
          - {id: fine, task: probe}
          - {id: a, task: prob, needs: [b]}
          - {id: b, task: probe, needs: [a, fien], retires: 1}
          - {id: c, task: probe, with: {sai: x, tables: many, say: "${params.sorce}"}}
          - {id: d, task: count, with: {tables: ["pool:dbo.*"]}}
          - {id: e, pipeline: sub.yaml, with: {extra: 1}}
          - {id: f, pipeline: absent.yaml, timeout: soon}
          - {id: g, task: sql, with: {statements: "SELECT ${env:HOME}"}}
          - {id: fine, task: probe}
        """);
    assertThat(bench.go("--param", "nope=1").exits(2).err())
        .contains(
            "nope is no parameter of p.yaml",
            "p.yaml:4: prob: there is no such task. The nearest is probe",
            "p.yaml:4: the steps form a cycle: a needs b needs a",
            "p.yaml:5: there is no step fien. The nearest is fine",
            "p.yaml:5: retires is not known. The nearest is retries",
            "p.yaml:6: sai is not known",
            "p.yaml:6: tables 'many': expected a whole number",
            "p.yaml:6: ${params.sorce} is not known here. The nearest is params.source",
            "p.yaml:7: pool: no such connection",
            "p.yaml:8: extra is no parameter of sub.yaml",
            "p.yaml:8: sub.yaml needs a value for its parameter must",
            "sub.yaml:3: sub.yaml includes itself",
            "p.yaml:9: absent.yaml: there is no such file",
            "p.yaml:9: timeout 'soon'",
            "p.yaml:10: statements: ${env:HOME} is a secret",
            "p.yaml:11: two steps have the id fine");
    assertThat(bench.trace()).isEmpty();
  }

  @Test
  void nestingAndSizeHaveLimits() throws Exception {
    for (int i = 0; i < 9; i++) {
      bench.write(i + ".yaml", "steps: [{id: s, pipeline: %d.yaml}]".formatted(i + 1));
    }
    bench.write("9.yaml", "steps: [{id: s, task: probe}]");
    bench.json("run", "1.yaml").ok();
    assertThat(bench.json("run", "0.yaml").exits(2).err()).contains("nested more than 8 deep");
    String hundred = IntStream.range(0, 100).boxed().toList().toString();
    for (int i = 4; i < 9; i++) {
      bench.write(
          i + ".yaml",
          "steps: [{id: s, for-each: %s, pipeline: %d.yaml}]".formatted(hundred, i + 1));
    }
    assertThat(bench.json("run", "4.yaml").exits(2).err()).contains("more than 20000 steps");
    bench.write("p.yaml", "steps: " + "[".repeat(100_000));
    bench.go().exits(2);
  }

  @Test
  void aLongChainIsSkippedWhole() throws Exception {
    String chain =
        IntStream.range(1, 5000)
            .mapToObj(i -> "- {id: s%d, task: probe, needs: s%d}\n".formatted(i, i - 1))
            .collect(joining());
    bench.write("p.yaml", "steps:\n- {id: s0, task: probe, with: {ends: refused}}\n" + chain);
    assertThat(bench.go().exits(1).number("skipped")).isEqualTo(4999);
  }

  @Test
  void aDryRunDrawsThePlanAndTouchesNothing() throws Exception {
    bench.write(
        "sub.yaml", "params: {n: }\nsteps: [{id: end, task: probe, with: {say: '${params.n}'}}]");
    bench.write(
        "p.yaml",
        """
        steps:
          - {id: a, task: probe, retries: 2, with: {token: hunter2}}
          - {id: b, pipeline: sub.yaml, with: {n: "${steps.a.length}"}}
        """);
    assertThat(bench.run("run", "p.yaml", "--dry-run", "--metrics-file", "m.prom").ok().out())
        .isEqualTo(
            """
            p
            ├─ a: probe (retries 2)
            │    token: ***
            └─ b: sub.yaml (needs a)
               └─ end: probe
                    say: <steps.a.length>
            """);
    assertThat(bench.run("run", "p.yaml", "--mermaid").ok().out())
        .isEqualTo(
            """
            flowchart TD
              n1["a: probe"]
              subgraph n2["b: sub.yaml"]
                n3["end: probe"]
              end
              n1 --> n2
            """);
    assertThat(bench.path("").toFile().list()).containsExactlyInAnyOrder("p.yaml", "sub.yaml");
  }

  @Test
  void aValueInSqlStaysAValueThroughASubPipeline() throws Exception {
    bench.write(
        "sub.yaml",
        "params: {sql: }\nsteps: [{id: s, task: sql, with: {statements: '${params.sql}'}}]");
    bench.write(
        "p.yaml",
        """
        params: {v: , hex: , n: -2}
        steps:
          - id: q
            pipeline: sub.yaml
            with:
              sql: >-
                SELECT assert_true(hex('${params.v}') = '${params.hex}'), /* ${params.v} */
                assert_true(hex(${params.v}) = '${params.hex}' AND 1-${params.n} = 3)
        """);
    String value = "x'); DROP TABLE t; -- */ \\ \" ${env:HOME} 表\n`";
    String hex = java.util.HexFormat.of().withUpperCase().formatHex(value.getBytes(UTF_8));
    bench.go("--param", "v=" + value, "--param", "hex=" + hex).ok();
    assertThat(bench.go("--param", "v=other", "--param", "hex=" + hex).exit()).isGreaterThan(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"../up", "a/../..", "*", "", ".", "/etc", "t@3"})
  void aValueCannotRedirectAPath(String value) throws Exception {
    bench.write(
        "p.yaml", "params: {v: }\nsteps: [{id: a, task: probe, with: {trace: 'out/${params.v}'}}]");
    assertThat(bench.go("--param", "v=" + value).exits(2).err())
        .contains("p.yaml:2: trace: ", "cannot be part of a path");
  }

  @Test
  void aTimeOutCancelsTheStepsSparkJobsAndNoOthers() throws Exception {
    Shell.spark().sql("SELECT sum(id) FROM range(9)").collectAsList();
    bench.write(
        "p.yaml",
        """
        steps:
          - {id: slow, task: sql, timeout: 2s, with: {statements: "SELECT max(hash(id)) FROM range(0, 9000000000000, 1, 1)"}}
          - {id: other, task: sql, with: {statements: "SELECT reflect('java.lang.Thread', 'sleep', 2500L + id) FROM range(0, 1, 1, 1)"}}
        """);
    Run run = bench.go().exits(3);
    assertThat(run.columns("step", "status")).containsExactly("slow failed", "other ok");
    assertThat(run.err()).contains("Cancelled, as it timed out after 2s.");
    var tracker = Shell.spark().sparkContext().statusTracker();
    Workbench.await("the job's end", () -> tracker.getActiveJobIds().length == 0);
  }

  @Test
  void aSubPipelinesTimeOutEndsAllWithinIt() throws Exception {
    bench.write(
        "sub.yaml",
        "steps: [{id: a, task: probe, with: {await: never}}, {id: b, task: probe, needs: a}]");
    bench.write("p.yaml", "steps: [{id: s, pipeline: sub.yaml, timeout: 100ms}]");
    assertThat(bench.go().exits(3).columns("status", "detail"))
        .containsExactly(
            "failed Cancelled, as s timed out after 0.1s.",
            "skipped Not started, as it needs s.a.");
  }

  @Test
  void theJavaApiRunsAPipelineOnTheCallersSession() throws Exception {
    bench.write(
        "p.yaml",
        """
        params: {tables: []}
        steps: [{id: q, task: sql, for-each: "${params.tables}", with: {statements: "SELECT ${item}"}}]
        """);
    Map<String, Object> options =
        Map.of(
            "pipeline", bench.path("p.yaml"),
            "param", List.of("tables=a", "tables=b"),
            "state", bench.path("state").toUri());
    Tablewright tablewright = Tablewright.on(Shell.spark());
    Tablewright.Run run = tablewright.run("run", options);
    assertThat(run.status()).isEqualTo(Status.OK);
    assertThat(run.rows().selectExpr("concat(step, ' ', int(summary.statements))").collectAsList())
        .containsExactly(RowFactory.create("q.a 1"), RowFactory.create("q.b 1"));
    assertThat(bench.path("state/runs/p")).isDirectory();
    assertThatThrownBy(
            () -> tablewright.runPipeline(bench.path("p.yaml").toString(), Map.of("x", 1)))
        .hasMessageContaining("x is no parameter");
  }

  @Test
  void theOutputFileGetsTheResultAlsoOfAFailure() throws Exception {
    bench.write("p.yaml", "steps: [{id: a, task: probe}]");
    bench.run("run", "p.yaml", "--output", "out/r.csv").ok();
    assertThat(bench.path("out/r.csv")).content().startsWith("step,task,status,seconds");
    bench.run("run", "absent.yaml", "--output", bench.path("out/r").toUri()).exits(2);
    assertThat(bench.path("out/r")).content().startsWith("{\"status\":\"error\"");
    assertThat(bench.go("--output", "out").exits(2).err()).contains("it is a folder");
    bench.run("probe", "--output", "mine").ok();
    assertThat(bench.path("mine")).doesNotExist();
  }
}
