package io.tablewright.diff;

import static io.tablewright.diff.Fixture.extra;
import static io.tablewright.diff.Fixture.totals;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffTest {
  @TempDir static Path folder;
  private static Fixture tables;

  @BeforeAll
  static void createTables() {
    tables =
        new Fixture(folder)
            .parquet(
                "old",
                """
                VALUES ('1', 'ab', 'c'), ('2', NULL, 'x'), ('3', NULL, 'a'), (NULL, 'n', 'n'),
                  ('gone', 'g', 'g'), ('dup', 'p', 'p'), ('dup', 'p', 'p'), ('dup', 'q', 'q')
                  AS t(id, a, b)""")
            .parquet(
                "new",
                """
                VALUES ('1', 'a', 'bc'), ('2', '', 'x'), ('3', 'a', NULL), (NULL, 'n', 'n'),
                  ('', 'n', 'n'), ('dup', 'q', 'q'), ('dup', 'p', 'p'), ('dup', 'r', 'r')
                  AS t(id, a, b)""")
            .parquet(
                "prices",
                "VALUES (1, 1.0D, 1.50, 'eu'), (2, 200D, 2.00, 'eu'), (3, NULL, 3.00, 'us') AS t(id, price, `a.b`, region)")
            .parquet(
                "repriced",
                "VALUES ('eu', 1.5, 1.01D, 1L), ('us', 2.0, 201D, 2L), ('us', 3.0, NULL, 3L) AS t(Region, `A.B`, PRICE, id)");
  }

  @Test
  void findsWhatJoiningOnConcatenatedTextMisses() {
    Run run = tables.diff("old", "new", "--key", "id").exits(1);
    assertThat(totals(run))
        .isEqualTo("added 2, removed 2, changed 3, unchanged 3, duplicate_keys 1");
    assertThat(run.columns("column", "changed")).containsExactly("a 3", "b 2");
    assertThat(extra(run, "changed_rows"))
        .contains("{'id':'2','column':'a','left':null,'right':''}");
    assertThat(extra(run, "added_rows"))
        .isEqualTo("[{'id':'','a':'n','b':'n'},{'id':'dup','a':'r','b':'r'}]");
    assertThat(run.err())
        .contains("The tables differ: 2 rows added; 2 rows removed; 3 rows changed.");
    assertThat(totals(tables.diff("old", "new").exits(1)))
        .isEqualTo("added 5, removed 5, unchanged 3");
    assertThat(totals(tables.diff("old", "old", "--key", "id").ok()))
        .isEqualTo("unchanged 8, duplicate_keys 1");
  }

  @Test
  void columnsMatchByNameAndNumbersByValue() {
    assertThat(totals(tables.diff("prices", "repriced", "--key", "ID", "--columns", "`a.b`").ok()))
        .isEqualTo("unchanged 3");
    tables.diff("prices", "repriced", "--ignore", "price,REGION").ok();
  }

  @Test
  void aColumnThatCannotBeComparedMakesTheTablesDifferUnlessIgnored() {
    tables
        .parquet("narrow", "SELECT 1 id, '1' code, 1 dropped")
        .parquet("wide", "SELECT 1 id, 1 code, 1 fresh");
    Run run = tables.diff("narrow", "wide", "--key", "id").exits(1);
    assertThat(totals(run)).isEqualTo("unchanged 1");
    assertThat(run.err())
        .contains("code is string on the left and int on the right")
        .contains("dropped is only on the left")
        .contains("fresh is only on the right");
    assertThat(run.json().get("mismatched_columns")).hasSize(3);
    tables.diff("narrow", "wide", "--key", "id", "--ignore", "code,dropped,fresh").ok();
    tables.diff("narrow", "wide", "--key", "id", "--expect-changed", "code").exits(1);
    assertThat(tables.diff("narrow", "wide", "--key", "code").exits(2).err())
        .startsWith("--key: code is");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "price=0.009|2",
        "price=0.01|1",
        "price=0.5%|1",
        "price=0.01,price=0.5%|0",
        "price=1|0"
      })
  void tolerances(String tolerance, long changed) {
    Run run =
        tables.diff("prices", "repriced", "--key=id", "--ignore=region", "--tolerance", tolerance);
    assertThat(run.exits(changed > 0 ? 1 : 0).number("changed")).isEqualTo(changed);
  }

  @Test
  void expectedChangesAreCountedButDoNotFail() {
    Run run = tables.diff("prices", "repriced", "--key=id", "--expect-changed=price,region").ok();
    assertThat(totals(run)).isEqualTo("changed 2, unchanged 1");
    run = tables.diff("prices", "repriced", "--key=id", "--expect-changed=price", "--samples=1");
    assertThat(run.exits(1).err()).contains("region changed in 1 row");
    assertThat(extra(run, "changed_rows")).contains("'id':2").doesNotContain("'id':1");
    tables.diff("old", "new", "--key=id", "--expect-changed=a,b").exits(1);
  }

  @Test
  void whereSelectsAKeyWhenEitherSideMatches() {
    assertThat(totals(tables.diff("prices", "repriced", "--key=id", "--where", "region = 'us'")))
        .isEqualTo("changed 1, unchanged 1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--key=nope|--key: neither table has a column 'nope'. Choose from id, price, a.b, region",
        "--ignore=nope|--ignore: neither table",
        "--ignore=id,price,a.b,region|--ignore: it leaves no column",
        "--tolerance=price=1|--tolerance: without a key",
        "--expect-changed=price|--expect-changed: without a key",
        "--key=id --tolerance=region=1|--tolerance: region is string",
        "--key=id --tolerance=id=1|--tolerance: id is part of the key",
        "--key=id --tolerance=price=-1|expected a tolerance such as",
        "--where=nope>1|--where: ",
        "--where=price>|--where: ",
        "--where=sum(id)>1|--where: ",
        "--report=prices.csv|ends in .html",
        "--to=prices --mode=overwrite|--to prices: it is or holds the input"
      })
  void wrongCallsAreRefused(String options, String message) {
    assertThat(tables.diff((Object[]) ("prices repriced " + options).split(" ")).exits(2).err())
        .contains(message);
  }

  @Test
  void everyDifferenceGoesToATable() {
    tables.diff("old", "new", "--key=id", "--samples=0", "--to=found").exits(1);
    Dataset<Row> found = Shell.spark().read().parquet(folder + "/found");
    assertThat(found.columns())
        .containsExactly(
            "change", "changed_columns", "id", "a_left", "a_right", "b_left", "b_right");
    assertThat(found.collectAsList().stream().map(row -> row.mkString("|")))
        .containsExactlyInAnyOrder(
            "changed|a,b|1|ab|a|c|bc",
            "changed|a|2|null||x|x",
            "changed|a,b|3|null|a|a|null",
            "added|null||null|n|null|n",
            "added|null|dup|null|r|null|r",
            "removed|null|dup|p|null|p|null",
            "removed|null|gone|g|null|g|null");
    tables.diff("old", "old", "--key=id", "--to=found", "--mode=overwrite").ok();
    assertThat(Shell.spark().read().parquet(folder + "/found").count()).isZero();
  }

  @Test
  void aTextFileTakesTheOtherSidesTypesAndTwoCompareAsText() throws IOException {
    tables
        .file("same.csv", "REGION,id,price,a.b\neu,1,1,1.5\neu,2,2e2,2\nus,3,,3\n")
        .file("spelled.csv", "REGION,id,price,a.b\neu,1,1.0,1.5\neu,2,2e2,2\nus,3,,3\n")
        .file("misfit.csv", "REGION,id,price,a.b\neu,1,1,1.5\neu,2,2e2,2\nus,3,lots,3\n");
    assertThat(totals(tables.diff("prices", "same.csv", "--key=id").ok())).isEqualTo("unchanged 3");
    tables.diff("spelled.csv", "prices").ok();
    assertThat(totals(tables.diff("same.csv", "spelled.csv", "--key=id")))
        .isEqualTo("changed 1, unchanged 2");
    assertThat(tables.diff("prices", "misfit.csv", "--key=id", "--to=never").exits(2).err())
        .contains("misfit.csv, line 4, price", "'lots'");
    assertThat(folder.resolve("never")).doesNotExist();
    tables.diff("prices", "misfit.csv", "--key=id", "--where=id < 3").exits(2);
    tables.diff("prices", "misfit.csv", "--key=id", "--ignore=price").ok();
  }

  @Test
  void flatFilesAreComparedWithoutStartingSpark() throws Exception {
    // Spark refuses to start with so little memory.
    Run run =
        Shell.in(folder).fork("diff", "old", "new", "--key=id", "--conf=spark.testing.memory=1");
    assertThat(run.exits(1).out()).contains("changed: 3");
  }
}
