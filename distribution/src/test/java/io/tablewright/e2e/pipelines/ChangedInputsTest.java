package io.tablewright.e2e.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Resuming a run after its input files have changed. */
class ChangedInputsTest {
  private static final String TWO = "id\n1\n2\n";
  private static final String THREE = "id\n1\n2\n3\n";
  private static final String STAGE =
      "  - {id: stage, task: convert, with: {files: in.csv, to: stage, mode: overwrite}}\n";
  private static final String FAILS_ONCE =
      "  - {id: last, task: probe, needs: %s, with: {say: last, ends: failed}}\n";

  private Workbench bench;

  @BeforeEach
  void open(@TempDir Path folder) throws Exception {
    bench = Workbench.in(folder).write("in.csv", TWO);
  }

  private void pipeline(String... steps) throws Exception {
    bench.write("p.yaml", "steps:\n" + String.join("", steps));
  }

  private static String append(String from, String to, String more) {
    return "  - {id: append, task: convert, %s with: {files: %s, to: '%s', mode: append}}\n"
        .formatted(more, from, to);
  }

  private long rows(String table) throws Exception {
    return bench.json("count", table).ok().number("rows");
  }

  private static List<String> steps(Run run) {
    return run.columns("step", "status", "attempts");
  }

  @Test
  void aMendedInputRunsItsStepAgainWithThoseAfterItAndNoOthers() throws Exception {
    bench.write("in/a.csv", "id\n1\n1\n").write("s.json", "{\"id\": \"int\"}");
    bench.write("sub.yaml", "steps: [{id: note, task: probe, with: {say: note}}]");
    pipeline(
        STAGE,
        "  - {id: typed, task: convert, with: {files: in, schema: s.json, to: typed, mode: overwrite}}\n",
        "  - {id: group, pipeline: sub.yaml, needs: typed}\n",
        "  - {id: load, task: refresh, needs: group, with: {table: t, from: typed, key: id, create: true}}\n");
    bench.go().exits(1);
    assertThat(bench.go("--resume").exits(1).columns("attempts"))
        .containsExactly("0", "0", "0", "1");

    bench.write("in/a.csv", THREE);
    Run run = bench.go("--resume").ok();
    assertThat(steps(run))
        .containsExactly("stage ok 0", "typed ok 1", "group.note ok 1", "load ok 1");
    assertThat(run.err()).contains("typed: in has changed");
    assertThat(rows("t")).isEqualTo(3);
    assertThat(bench.go("--resume").ok().columns("attempts")).containsOnly("0");

    bench.write("s.json", "{\"id\": \"int not null\"}");
    assertThat(bench.go("--resume").ok().columns("attempts")).containsExactly("0", "1", "1", "1");
  }

  @Test
  void theStepsAfterItStayDueWhenItFailsAgainOrRunsAlone() throws Exception {
    pipeline(STAGE, "  - {id: next, task: probe, needs: stage, with: {say: next}}\n");
    bench.go().ok();
    bench.write("in.csv", "id\n");
    assertThat(steps(bench.go("--resume").exits(1)))
        .containsExactly("stage refused 1", "next skipped 0");
    bench.write("in.csv", THREE).go("--step=stage").ok();
    assertThat(steps(bench.go("--resume").ok())).containsExactly("stage ok 0", "next ok 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta:log", "parquet:log"})
  void aLaterAppendIsMadeAgainOnlyOnAnOrder(String log) throws Exception {
    bench.run("convert", "in.csv", "--to", log).ok();
    pipeline(
        STAGE,
        append("stage", log, "needs: stage, retries: 2, repeatable: true,"),
        FAILS_ONCE.formatted("append"));
    bench.go().exits(3);
    bench.write("in.csv", THREE);

    Run run = bench.go("--resume").exits(3);
    assertThat(steps(run)).containsExactly("stage ok 1", "append unknown 0", "last skipped 0");
    assertThat(run.err())
        .contains("input that has changed", "--mark-done append", "--rerun append");
    assertThat(steps(bench.go("--resume").exits(3))).contains("append unknown 0");
    assertThat(steps(bench.go("--mark-done=append").ok())).contains("append ok 0", "last ok 1");
    assertThat(rows(log)).isEqualTo(4);

    bench.write("in.csv", "id\n7\n");
    bench.go("--resume").exits(3);
    assertThat(rows(log)).isEqualTo(4);
    bench.go("--rerun=append").ok();
    assertThat(rows(log)).isEqualTo(5);
  }

  @Test
  void aFinishedAppendOfTheChangedFileStaysFinished() throws Exception {
    bench.run("convert", "in.csv", "--to", "delta:log").ok();
    pipeline(append("in.csv", "log", ""), FAILS_ONCE.formatted("append"));
    bench.go().exits(3);
    Run run = bench.write("in.csv", THREE).go("--resume").ok();
    assertThat(run.err()).contains("in.csv has changed", "must not be made twice");
    assertThat(rows("log")).isEqualTo(4);
  }

  /** Its token would let the step pass for done, with the old rows in the table. */
  @Test
  void anAppendKilledAfterItsCommitDoesNotPassForOneOfTheNewRows() throws Exception {
    bench.run("convert", "in.csv", "--to", "delta:log").ok();
    pipeline(append("in.csv", "log", ""));
    bench.go("--run-id=r").ok();
    try (Stream<Path> records = Files.list(bench.path(".tablewright/runs/p/r"))) {
      Files.delete(
          records
              .filter(file -> file.toString().endsWith(".json"))
              .max(Comparator.naturalOrder())
              .get());
    }
    assertThat(steps(bench.write("in.csv", THREE).go("--resume").exits(3)))
        .containsExactly("append unknown 0");
    assertThat(rows("log")).isEqualTo(4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "task: refresh, with: {table: live, from: three.csv}",
        "task: sql, with: {statements: \"INSERT INTO delta.`FOLDER/live` VALUES ('3')\"}"
      })
  void whatTheRunItselfHasChangedDoesNotReplaceAnEarlierCopy(String write) throws Exception {
    bench.write("three.csv", THREE).run("convert", "in.csv", "--to", "delta:live").ok();
    pipeline(
        "  - {id: copy, task: convert, with: {files: live, to: copy, mode: overwrite}}\n",
        "  - {id: write, needs: copy, "
            + write.replace("FOLDER", bench.path("").toString())
            + "}\n",
        FAILS_ONCE.formatted("write"));
    bench.go().exits(3);
    assertThat(bench.go("--resume").ok().columns("attempts")).containsExactly("0", "0", "1");
    assertThat(List.of(rows("copy"), rows("live"))).containsExactly(2L, 3L);
  }

  @Test
  void aTableThatSomeoneElseHasChangedIsReadAgain() throws Exception {
    bench.run("convert", "in.csv", "--to", "delta:source").ok();
    pipeline(STAGE.replace("in.csv", "source"), FAILS_ONCE.formatted("stage"));
    bench.go().exits(3);
    bench.run("convert", "in.csv", "--to", "source", "--mode=append").ok();
    bench.go("--resume").ok();
    assertThat(rows("stage")).isEqualTo(4);
  }

  @Test
  void anInputThatIsGoneOrAStepMarkedDoneIsLeftAsItIs() throws Exception {
    pipeline(STAGE, FAILS_ONCE.formatted("stage"));
    bench.go().exits(3);
    Files.delete(bench.path("in.csv"));
    assertThat(bench.go("--resume").ok().columns("attempts")).containsExactly("0", "1");
    bench.write("in.csv", THREE).go("--mark-done=stage").ok();
    assertThat(bench.go("--resume").ok().columns("attempts")).containsOnly("0");
    assertThat(rows("stage")).isEqualTo(2);
  }

  /** This run staged in.csv, appended it to a Delta table, and then missed late.csv. */
  @Test
  void aRunInFormat1GoesOnAndItsAppendIsNeverMadeAgain() throws Exception {
    PathUtils.copyDirectory(Workbench.RESOURCES.resolve("format-1"), bench.path(""));
    bench.write("late.csv", TWO).run("convert", "in.csv", "--to", "delta:log").ok();

    Run run = bench.go("--state=state", "--resume").ok();
    assertThat(steps(run)).containsExactly("stage ok 0", "append ok 0", "last ok 1");
    assertThat(run.err()).contains("run first for 2026-05-01 goes on");
    assertThat(run.rows().get(1).at("/summary/rows_published").asInt()).isEqualTo(2);

    bench.go("--state=state", "--rerun=stage").ok();
    bench.write("in.csv", THREE);
    assertThat(steps(bench.go("--state=state", "--resume").exits(3))).contains("append unknown 0");
    assertThat(rows("log")).isEqualTo(2);
  }
}
