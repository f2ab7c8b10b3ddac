package io.tablewright.e2e.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.ConvertFixture;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading options work on every source, or are refused. */
class ReadingOptionsTest extends ConvertFixture {
  @BeforeEach
  void writeTables() throws IOException {
    write("old.csv", "Nr,name\n1, a \n");
    write("new.csv", "id,name\n1,a\n");
    shell().run("convert", "old.csv", "--to=old").ok();
    shell().run("convert", "new.csv", "--to=delta:new").ok();
  }

  @ParameterizedTest
  @ValueSource(strings = {"old.csv", "old"})
  void everyCommandRenamesAndTrims(String source) throws IOException {
    convert(source, "id:int", "--rename=nr=id", "--trim").ok();
    assertThat(query("SELECT id, name FROM %s")).containsExactly("1|a");
    shell().run("diff", source, "new", "--rename=Nr=id", "--trim").ok();
    shell().run("diff", "new", source, "--right-rename=Nr=id", "--right-trim").ok();
    shell().run("diff", "new", source, "--rename=Nr=id", "--left-trim").exits(1);
    shell()
        .run(
            "refresh",
            "new",
            "--from",
            source,
            "--rename=Nr=id",
            "--trim",
            "--key=id",
            "--max-changed=0")
        .ok();
    shell().run("convert", source, "--rename=Nr=id", "--to=new", "--mode=append").ok();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          convert old --to=x --sheet=1            | --sheet: it has no effect
          convert old.csv --to=x --sheet=1        | --sheet: it has no effect
          convert old.csv --to=x --as-text=name   | --as-text: it has no effect
          convert old.csv --to=x --date-order=dmy | --date-order: it has no effect
          convert old --to=x --rename=typo=id     | there is no column typo
          convert old.csv --to=x --rename=typo=id | there is no column typo
          convert old --to=x --rename=Nr=name     | would have one name
          diff old new.csv --left-delimiter=;     | --left-delimiter: it has no effect
          diff old new --truncate                 | --truncate: it has no effect
          diff old new --compression=zstd         | --compression: it has no effect
          count old --trim                        | --trim: it has no effect
          """)
  void anOptionThatCanHaveNoEffectIsRefused(String command, String message) {
    assertThat(shell().run((Object[]) command.split(" ")).exits(2).err()).contains(message);
    assertThat(folder.resolve("x")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "delta:t", "hive:limited"})
  void aSchemasLimitsHoldForLaterWrites(String table) throws IOException {
    shell()
        .run("convert", "new.csv", "--schema", schema("id:int! name:string(3)"), "--to", table)
        .ok();
    shell().run("convert", "new.csv", "--to", table, "--mode=append").ok();
    shell().run("refresh", table, "--from=new.csv", "--grace=0").ok();
    for (String row : List.of(",a", "2,long")) {
      write("bad.csv", "id,name\n" + row + "\n");
      shell().run("convert", "bad.csv", "--to=bad", "--mode=overwrite").ok();
      for (String source : List.of("bad.csv", "bad")) {
        shell().run("convert", source, "--to", table, "--mode=append").exits(1);
        shell().run("refresh", table, "--from", source, "--grace=0").exits(1);
      }
    }
    Shell.spark().sql("DROP TABLE IF EXISTS limited");
  }

  @Test
  void limitsThatASourceMerelyHasDoNotBind() {
    shell().run("sql", "SELECT 1 id", "--to=t").ok();
    shell().run("sql", "SELECT int(NULL) id", "--to=t", "--mode=append").ok();
  }

  @Test
  void aHeaderWithSpacesGoesToDelta() throws IOException {
    write("odd.csv", "Emp Id,\"pay (a, b)\"\n1,2\n");
    shell().run("convert", "odd.csv", "--to=delta:t", "--partition-by=Emp Id").ok();
    shell().run("convert", "odd.csv", "--to=new", "--mode=overwrite").ok();
    for (String table : List.of("t", "new")) {
      assertThat(
              Shell.spark()
                  .read()
                  .format("delta")
                  .load(folder + "/" + table)
                  .toJSON()
                  .collectAsList())
          .containsExactly("{\"Emp Id\":\"1\",\"pay (a, b)\":\"2\"}");
    }
  }

  @Test
  void theTablesLimitsMakeRejectsUnderALooserSchema() throws IOException {
    convert("new.csv", "id:int! name:string(3)").ok();
    write("bad.csv", "id,name\n,a\n2,long\n3,c\n");
    Run run =
        shell()
            .json(
                "convert",
                "bad.csv",
                "--schema",
                schema("id:int name:string"),
                "--to=out",
                "--mode=append",
                "--max-rejects=2");
    assertThat(run.ok().number("rows_rejected")).isEqualTo(2);
    assertThat(rows()).containsExactlyInAnyOrder("1|a", "3|c");
  }
}
