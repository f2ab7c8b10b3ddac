package io.tablewright.e2e.pipelines;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Python loads the DAG against recording stand-ins, and the commands that it yields are run. */
@Tag("ci")
class AirflowTest {
  private static final String HOSTILE = "it's \"{{ 7*7 }}\" {% x %} {# $(touch pwned) `id` \\ 表.sh";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws IOException {
    bench = Workbench.in(Files.createDirectory(folder.resolve("a '{{ b }}' $c")));
    bench.write(
        "sub.yaml",
        """
        params: {text: }
        steps: [{id: class, task: probe, retries: 1, retry-delay: 90s, with: {say: "${params.text}"}}]
        """);
    bench.write(
        "p.yaml",
        """
        name: nightly
        description: 'Says \"""hello\"""'
        schedule: "0 2 * * *"
        params: {text: plain, day: "on ${run.date}", names: [x], none: []}
        steps:
          - {id: first, task: probe, with: {say: "${params.text}"}}
          - {id: nothing, task: probe, needs: first, for-each: "${params.none}"}
          - id: load
            needs: nothing
            pipeline: sub.yaml
            for-each: "${params.names}"
            retries: 2
            with: {text: "${item} ${steps.first.length} ${params.day}"}
        """);
  }

  @Test
  void theBashTasksRunTheStepsWithTheirValuesIntact() throws Exception {
    String java =
        bench.process(List.of()).command().stream()
            .map(word -> "'" + word + "'")
            .collect(joining(" "));
    bench.write("tw.sh", "#!/bin/bash\nexec " + java + " \"$@\"\n");
    assertThat(bench.path("tw.sh").toFile().setExecutable(true)).isTrue();
    write(
        "--command",
        bench.path("tw.sh"),
        "--time-zone=Asia/Tokyo",
        "--param=names=" + HOSTILE,
        "--param=text=" + HOSTILE);
    JsonNode dag = load("{}", 1);
    assertThat(dag.get("id").asText()).isEqualTo("nightly");
    assertThat(dag.get("description").asText()).isEqualTo("Says \"\"\"hello\"\"\"");
    assertThat(dag.get("schedule").asText()).isEqualTo("0 2 * * *");
    assertThat(dag.get("zone").asText()).isEqualTo("Asia/Tokyo");
    JsonNode last = dag.at("/tasks/2");
    assertThat(last.get("id").asText()).matches("load\\.it_s\\w+表_sh\\.class");
    assertThat(last.get("upstream").toString()).isEqualTo("[\"first\",\"nothing.none\"]");
    assertThat(last.get("retries").asInt()).isEqualTo(5);
    assertThat(last.get("delay").asInt()).isEqualTo(90);

    bash(dag.at("/tasks/0")).ok();
    bash(last).ok();
    assertThat(bench.trace())
        .containsExactly(HOSTILE, HOSTILE + " " + HOSTILE.length() + " on 2026-05-02");
    assertThat(bench.path("pwned")).doesNotExist();
  }

  @Test
  void sparkSubmitTasksAreRetriedForSystemFailuresOnlyAndRefuseOtherSteps() throws Exception {
    String pipeline =
        """
        params: {text: plain}
        steps: [{id: a, task: probe, retries: 3, with: {say: "${params.text}", ends: [failed, refused]}}]
        """;
    bench.write("p.yaml", pipeline);
    write("--operator=spark-submit", "--jar=hdfs:///tw.jar", "--state=shared");
    String params = "{\"text\": \"'{{ x }}\"}";
    assertThat(load(params, 1).at("/tasks/0/application").asText()).isEqualTo("hdfs:///tw.jar");
    submit(load(params, 1)).exits(3);
    submit(load(params, 2)).exits(1);
    submit(load(params, 3)).exits(1);
    assertThat(bench.trace()).hasSize(2);
    // Cleared by a person, the task counts from 1 again.
    submit(load(params, 1)).ok();
    submit(load(params, 2)).ok();
    assertThat(bench.trace()).hasSize(3).containsOnly("'{{ x }}");
    bench.write("p.yaml", pipeline.replace("}}]", "}}, {id: b, task: probe}]"));
    assertThat(submit(load(params, 1)).exits(2).err()).contains("Write the DAG again");
  }

  @Test
  void noSecretIsWrittenIntoADag() throws Exception {
    assertThat(
            bench
                .run("airflow", "p.yaml", "--metrics-push=http://me:hunter2@127.0.0.1:1")
                .exits(2)
                .err())
        .contains("a secret would be written")
        .doesNotContain("hunter2");
    bench = new Workbench(bench.shell().with("KEY", "hunter2"));
    assertThat(bench.run("airflow", "p.yaml", "--conf=fs.secret.key=${env:KEY}").ok().out())
        .contains("${env:KEY}")
        .doesNotContain("hunter2");
  }

  private void write(Object... args) throws Exception {
    bench
        .run(
            Stream.concat(Stream.of("airflow", "p.yaml", "--output=dag.py"), Stream.of(args))
                .toArray())
        .ok();
  }

  private JsonNode load(String params, int tryNumber) throws Exception {
    Path loader = Workbench.RESOURCES.resolve("load_dag.py");
    return bench.exec("/usr/bin/python3", loader, "dag.py", params, tryNumber).ok().json();
  }

  private static Run bash(JsonNode task) throws Exception {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-c", task.get("bash_command").asText())
            .directory(new File(task.get("cwd").asText()));
    JsonNode env = task.get("env");
    env.fieldNames().forEachRemaining(name -> bash.environment().put(name, env.get(name).asText()));
    return Shell.finish(bash.start());
  }

  private Run submit(JsonNode dag) throws Exception {
    List<String> args = new ArrayList<>();
    dag.at("/tasks/0/application_args").forEach(arg -> args.add(arg.asText()));
    return bench.run(args.toArray());
  }
}
