package io.tablewright.e2e.refresh;

import static io.tablewright.testing.Lake.sql;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.PostgresFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A schema on its way from PostgreSQL into a lake. */
class MigrationTest extends PostgresFixture {
  @Test
  void copiesAndComparesByPrimaryKeys() throws Exception {
    sql(
        "CREATE SCHEMA erp",
        "CREATE TABLE erp.lines (n int, o int, price numeric(7, 2), PRIMARY KEY (o, n))",
        "INSERT INTO erp.lines SELECT i % 3, i / 3, i FROM generate_series(1, 30) i",
        "CREATE TABLE erp.log AS SELECT 'a' AS line FROM generate_series(1, 2)",
        "CREATE TABLE erp.odd AS SELECT 'infinity'::date AS day",
        "CREATE TABLE elsewhere (id int)");
    Object[] copy = {
      "convert",
      "db:erp.*",
      "--to",
      "delta:lake/{schema}/{table}",
      "--mode=ignore",
      "--rules=rules.yaml"
    };
    Files.writeString(folder.resolve("rules.yaml"), "tables: {}");
    assertThat(shell.json(copy).exits(3).columns("status")).containsExactly("ok", "ok", "failed");
    Files.writeString(folder.resolve("rules.yaml"), "tables: {erp.odd: {as-text: day}}");
    assertThat(shell.json(copy).ok().columns("status")).containsExactly("skipped", "skipped", "ok");
    shell.json("convert", "db:elsewhere", "--to", "delta:lake/public/elsewhere").ok();
    assertThat(Lake.sql("SELECT sum(price) FROM delta.`" + folder + "/lake/erp/lines`"))
        .containsExactly("465.00");

    Object[] diff = {
      "diff", "db:erp.*", "lake/{schema}/{table}", "--rules=rules.yaml", "--report=erp.html"
    };
    assertThat(shell.json(diff).ok().number("tables")).isEqualTo(3);
    sql(
        "UPDATE erp.lines SET price = 0 WHERE o = 1 AND n = 1",
        "INSERT INTO erp.log VALUES ('a')",
        "DROP TABLE erp.odd");
    Files.writeString(folder.resolve("rules.yaml"), "tables: {}");
    assertThat(shell.json(diff).exits(1).columns("status", "changed", "removed"))
        .containsExactly("different 1 0", "different 0 1", "only_right null null");
    assertThat(Files.readString(folder.resolve("erp.html")))
        .contains("<dd>o, n</dd>", "PostgreSQL", "at 127.0.0.1:", "version 0")
        .doesNotContain(PASSWORD);
  }

  @Test
  void aTablesNameCannotLeadElsewhere() throws Exception {
    List<String> names =
        List.of(
            "../up",
            "/root",
            "..",
            "_delta_log",
            "*",
            "a@1",
            "x.csv",
            "day=1",
            "Order Details",
            "50%",
            "{table}");
    for (String name : names) {
      sql("CREATE TABLE \"%1$s\" AS SELECT '%1$s' AS name".formatted(name));
    }
    shell.json("convert", "db:*", "--to", "delta:out/lake/{table}").ok();
    assertThat(folder.resolve("out").toFile().list()).containsExactly("lake");
    assertThat(shell.json("count", "out/lake").ok().number("tables")).isEqualTo(names.size());
    assertThat(shell.json("diff", "db:*", "out/lake/{table}").ok().number("unchanged"))
        .isEqualTo(names.size());
    assertThat(
            shell
                .json("diff", "out/lake", "db:public.{table}", "--include=*delta*,Order*")
                .ok()
                .number("tables"))
        .isEqualTo(2);
    assertThat(shell.json("diff", "out/lake", "db:{table}", "--include=*up").exits(3).err())
        .contains("--rules");
  }

  @Test
  void aRefreshReportsLiveAgainstNewAlsoWhenItIsRefused() throws Exception {
    sql("CREATE TABLE t (id int PRIMARY KEY, name text)", "INSERT INTO t VALUES (1, 'old')");
    Path page = folder.resolve("r.html");
    Path rows = Files.writeString(folder.resolve("new.csv"), "id,name\n1,new\n");
    refresh(shell, "db:t", rows, "--key=id", "--report", page, "--max-changed=0").exits(1);
    assertThat(page)
        .content()
        .contains("the table is untouched", "max-changed", ">old<", ">new<")
        .doesNotContain(PASSWORD);
    refresh(shell, "db:t", rows, "--key=id", "--report", page).ok();
    assertThat(page).content().contains("allow the refresh", "1 row changed");
    refresh(shell, "db:t", Files.writeString(rows, "other\n1\n"), "--report", page).exits(1);
    assertThat(page).content().contains("the table is untouched").doesNotContain("1 row changed");
  }
}
