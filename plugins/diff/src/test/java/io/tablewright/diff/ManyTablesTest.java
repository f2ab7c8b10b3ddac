package io.tablewright.diff;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.DuckDb;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** convert and diff with a template. */
class ManyTablesTest {
  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  private static List<String> statuses(Run run) {
    return run.columns("table", "status").stream().map(row -> row.replaceFirst(".*/", "")).toList();
  }

  @BeforeEach
  void files() throws IOException {
    write("in/a.csv", "id,name\n1,x\n2,y\n");
    write("in/b.csv", "id,amount\n1,5\n");
  }

  @Test
  void oneFailureStopsNoOtherAndARerunCopiesWhatIsMissing() throws IOException {
    write("in/aa.csv", "id,name\n1,x,extra\n2,y\n3,z\n");
    Run first =
        run("convert", "in/*.csv", "--to", "delta:lake/{table}", "--rejects=bad/{table}.csv")
            .exits(3);
    assertThat(statuses(first)).containsExactly("a.csv ok", "aa.csv failed", "b.csv ok");
    assertThat(
            List.of(first.number("tables"), first.number("failed"), first.number("rows_published")))
        .containsExactly(3L, 1L, 3L);
    assertThat(folder.resolve("bad/aa.csv")).content().contains("too many fields");

    write("in/aa.csv", "id,name\n1,x\n");
    Run second = run("convert", "in/*.csv", "--to", "delta:lake/{table}", "--mode=ignore").ok();
    assertThat(statuses(second)).containsExactly("a.csv skipped", "aa.csv ok", "b.csv skipped");
    assertThat(Lake.sql("SELECT * FROM delta.`" + folder + "/lake/aa`")).containsExactly("1|x");
    run("convert", "in/*.csv", "--to", "delta:lake/{table}").exits(2);
    assertThat(run("diff", "in/*.csv", "lake/{table}").ok().number("different")).isZero();
  }

  @Test
  void aTableThatOneSideLacksIsADifference() throws IOException {
    run("convert", "in/*.csv", "--to", "lake/{table}").ok();
    Files.move(folder.resolve("lake/a"), folder.resolve("lake/A"));
    Files.move(folder.resolve("lake/b"), folder.resolve("lake/old"));
    Run run = run("diff", "in/*.csv", "lake/{table}").exits(1);
    assertThat(statuses(run)).containsExactly("a.csv equal", "b.csv only_left", "old only_right");
    assertThat(run.number("different")).isEqualTo(2);
    assertThat(statuses(run("diff", "lake/{table}", "in/*.csv").exits(1)))
        .containsExactly("a.csv equal", "b.csv only_right", "old only_left");
    for (String narrower : List.of("in/a*.csv", "in/a.csv")) {
      assertThat(statuses(run("diff", narrower, "lake/{table}").ok()))
          .containsExactly("a.csv equal");
    }
    run("diff", "in/*.csv", "lake/{table}", "--exclude=b,old").ok();
    assertThat(statuses(run("diff", "in/*.csv", "delta:none/{table}").exits(1)))
        .containsExactly("a.csv only_left", "b.csv only_left");
  }

  @Test
  void noFileIsPassedOverAndANameWinsOverAPattern() throws IOException {
    write("in/_c.csv", "id\n1\n");
    write("in/d.jsonl", "{\"id\": 1}");
    write("rules.yaml", "tables: {a: {where: id = 2}, '*': {where: id = 3}}");
    assertThat(statuses(run("convert", "in/*.csv", "--to=one/{table}").ok()))
        .containsExactly("_c.csv ok", "a.csv ok", "b.csv ok");
    Run all = run("convert", "in", "--to=all/{table}", "--rules=rules.yaml").ok();
    assertThat(List.of(all.number("tables"), all.number("rows_published"))).containsExactly(4L, 1L);
    assertThat(statuses(run("diff", "in", "one/{table}").exits(1)))
        .contains("_c.csv equal", "d.jsonl only_left");
  }

  @Test
  void aFolderGivesItsFilesAtAnyDepthAndNamesOnlyTheRestAsPassedOver() throws IOException {
    write("drop/a.csv", "id\n1\n");
    write("drop/erp/b.csv", "id\n1\n2\n");
    write("drop/erp/notes.md", "About");
    Run copy = run("convert", "drop", "--to=out/{table}").ok();
    assertThat(List.of(copy.number("tables"), copy.number("rows_published")))
        .containsExactly(2L, 3L);
    assertThat(copy.err()).contains("notes.md, which is part of no table");

    write("drop/erp/c.csv", "id\n1\n");
    assertThat(statuses(run("diff", "drop", "out/{table}").exits(1)))
        .containsExactlyInAnyOrder("a.csv equal", "b.csv equal", "c.csv only_left");

    write("drop/days/day=1/d.csv", "id\n1\n");
    assertThat(statuses(run("convert", "drop", "--to=again/{table}").exits(3)))
        .containsExactlyInAnyOrder("a.csv ok", "b.csv ok", "c.csv ok", "days failed");
  }

  @Test
  void noTargetMayBeAnInputOrAnotherTablesTarget() throws IOException {
    write("in/a_copy.csv", "id\n1\n");
    run("convert", "in/*.csv", "--to", "lake/{table}").ok();
    for (String target : List.of("lake/{table}", "lake/{table}_copy", "lake/a/{table}")) {
      assertThat(run("convert", "lake", "--to", target, "--mode=overwrite").exits(2).err())
          .contains("the input");
    }
    write("other/A.csv", "id\n1\n");
    assertThat(run("convert", "*/*.csv", "--to", "new/{table}").exits(2).err())
        .contains("both", "{schema}");
    assertThat(folder.resolve("new")).doesNotExist();
    run("convert", "*/*.csv", "--to", "new/{schema}/{table}").ok();
    assertThat(folder.resolve("new/other/A")).isDirectory();
    assertThat(run("convert", "in/*.csv", "--to=x/{table}", "--rejects=bad.csv").exits(2).err())
        .contains("same place");
    assertThat(run("convert", "in/a.csv", "--to=x", "--parallel=2").exits(2).err())
        .contains("{table}");
  }

  @Test
  void oneFileOfRulesServesBothCommands() throws IOException {
    write(
        "rules.yaml",
        "tables:\n  b:\n    name: sales\n    rename: {amount: total}\n    schema: b.json\n    key: [id]\n    tolerance: {total: 1}\n");
    write("b.json", "{\"total\": \"int\"}");
    run("convert", "in/*.csv", "--to", "lake/{table}", "--rules=rules.yaml").ok();
    assertThat(DuckDb.query("SELECT total + 1 FROM '" + folder + "/lake/sales/*.parquet'"))
        .containsExactly("6");
    Object[] diff = {
      "diff",
      "in/*.csv",
      "lake/{table}",
      "--rules=rules.yaml",
      "--to=changes/{table}.csv",
      "--mode=overwrite"
    };
    write("in/b.csv", "id,amount\n1,6\n");
    run(diff).ok();
    write("in/b.csv", "id,amount\n1,7\n");
    assertThat(run(diff).exits(1).number("changed")).isEqualTo(1);
    assertThat(folder.resolve("changes/sales.csv")).content().contains("changed,total,1,7,5");

    for (String[] wrong :
        new String[][] {
          {"c: {key: id}", "no table matches"},
          {"a: {kee: id}", "kee"},
          {"a: {tolerance: x}", "expected"},
          {"a: {to: elsewhere}", "no option"}
        }) {
      write("rules.yaml", "tables: {" + wrong[0] + "}");
      assertThat(run(diff).exits(2).err()).contains(wrong[1]);
    }
    write("rules.yaml", "tables: {a: {ignore: nope}}");
    assertThat(run(diff).exits(3).err()).contains("nope");
  }

  @Test
  void anOptionAppliesToTheTablesThatHaveItsColumn() throws IOException {
    run("convert", "in/*.csv", "--to", "lake/{table}", "--rename=name=label").ok();
    write("in/b.csv", "id,amount\n1,6\n");
    run(
            "diff",
            "in/*.csv",
            "lake/{table}",
            "--rename=name=label",
            "--ignore=amount",
            "--expression=label=upper(label)")
        .ok();
    assertThat(run("diff", "in/*.csv", "lake/{table}", "--ignore=amont").exits(2).err())
        .contains("none of the tables", "amont");
  }

  @Test
  void theReportHasEveryTableAndEveryRelaxedRule() throws IOException {
    run("convert", "in/*.csv", "--to", "delta:lake/{table}").ok();
    write("in/<i>.csv", "id\n1\n");
    write("in/a.csv", "id,name\n1,X \n2,z\n");
    Shell.in(folder)
        .at("2024-05-01T02:00Z")
        .json(
            "diff",
            "in/*.csv",
            "lake/{table}",
            "--key=id",
            "--trim",
            "--ignore-case",
            "--ignore=amount",
            "--report=all.html")
        .exits(1);
    assertThat(Files.readString(folder.resolve("all.html")))
        .contains(
            "1 of 3 tables match",
            "2024-05-01 02:00:00 UTC",
            "Tablewright 0.",
            "lake/a, version 0",
            "1 file of 17 bytes")
        .contains(
            "--trim",
            "letter case is ignored",
            "<dt>Not compared</dt><dd>amount</dd>",
            "Only left",
            "1 row changed")
        .doesNotContain("<i>");
  }
}
