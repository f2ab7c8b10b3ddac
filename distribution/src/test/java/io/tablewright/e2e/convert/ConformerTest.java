package io.tablewright.e2e.convert;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way into a table accepts and rejects the same values. */
class ConformerTest {
  @TempDir Path folder;

  private Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  /** A Parquet folder that Spark wrote. */
  private void write(String table, String value) {
    Shell.spark().sql("SELECT " + value + " v, 7 id").write().parquet(folder + "/" + table);
  }

  private List<String> values(String table) {
    return Shell.spark()
        .read()
        .parquet(folder + "/" + table)
        .where("id = 7")
        .selectExpr("string(v)")
        .collectAsList()
        .stream()
        .map(row -> row.getString(0))
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          '1.5'                              | decimal(5,2) | 1.50
          '1.555'                            | decimal(5,2) |
          ' 12 '                             | int          | 12
          '31.12.2024'                       | date         | 2024-12-31
          2.0D                               | int          | 2
          2.5D                               | int          |
          3000000000L                        | int          |
          9007199254740993L                  | double       |
          float(0.1)                         | double       | 0.10000000149011612
          1                                  | boolean      | true
          1.50BD                             | string       | 1.50
          DATE'2024-02-29'                   | timestamp    | 2024-02-29 00:00:00
          TIMESTAMP'2024-02-29 10:00:00'     | date         |
          TIMESTAMP'2024-02-29 10:00:00.25'  | string       | 2024-02-29 10:00:00.25
          """)
  void appendRefreshAndSchemaAgree(String value, String type, String expected) throws IOException {
    write("source", value);
    Files.writeString(folder.resolve("s.json"), "{\"v\": \"" + type + "\", \"id\": \"int\"}");
    Files.writeString(folder.resolve("old.csv"), "v,id\n,1\n");
    int exit = expected == null ? 1 : 0;
    for (String table : List.of("appended", "refreshed")) {
      run("convert", "old.csv", "--schema=s.json", "--to", table).ok();
    }

    run("convert", "source", "--to=appended", "--mode=append").exits(exit);
    run("refresh", "refreshed", "--from=source").exits(exit);
    run("convert", "source", "--schema=s.json", "--to=typed").exits(exit);

    if (expected != null) {
      for (String table : List.of("appended", "refreshed", "typed")) {
        assertThat(values(table)).as(table).containsExactly(expected);
      }
    }
  }

  @Test
  void aNestedColumnRidesAlongPastRejects() throws IOException {
    Shell.spark()
        .sql(
            "SELECT * FROM VALUES ('1', array('a'), 7), ('x', array('b'), 7), ('3', NULL, 7) t(n, v, id)")
        .selectExpr("*", "TIMESTAMP_NTZ'2024-05-01' at")
        .coalesce(1)
        .write()
        .parquet(folder + "/source");
    Files.writeString(folder.resolve("s.json"), "{\"n\": \"int\"}");

    run("convert", "source", "--schema=s.json", "--to=t", "--max-rejects=1", "--rejects=r.csv")
        .ok();

    assertThat(values("t")).containsExactly("[a]", null);
    assertThat(folder.resolve("r.csv")).content().contains("\"\"v\"\":[\"\"b\"\"]");
  }

  @Test
  void textOptionsWorkOnATypedSource() {
    write("source", "explode(array(' a ', 'NA'))");
    run("convert", "source", "--to=t", "--trim", "--null-value=NA").ok();
    assertThat(values("t")).containsExactlyInAnyOrder("a", null);
  }
}
