package io.tablewright.describe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DescribeTest {
  @TempDir Path folder;

  private Run run(Object... args) {
    return Shell.in(folder).json(args);
  }

  private String column(String values) throws IOException {
    return Files.writeString(
            folder.resolve("t.csv"), "k|v\nx|" + values.replace(";", "\nx|") + "\n")
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1;-20;0; | int |
          1;3000000000 | bigint |
          12345;00501 | string |
          1;12345678901234567890 | string |
          +4915112345678;+4915112345679 | string |
          12E3;45E1 | string |
          192.168.100.200;192.168.100.201 | string |
          1.5;20.25 | decimal(18,2) |
          1.234,5;7,25 | decimal(18,2) |
          $5;$1,200.50 | decimal(18,2) |
          $5;€6 | string |
          12345678901234567.5;1 | decimal(38,2) |
          0.30000000000000004;1.5e-7 | double |
          0.12345678901234567890123;1 | decimal(38,23) |
          1.1;1.10 | decimal(18,2) | codes
          1,500;2,250 | string | ambiguous
          1;NA;2 | string | --null-value NA
          true;FALSE | boolean |
          Y;n | boolean |
          F;F | string |
          2026-05-01;2026-05-02 | date |
          03/04/2026;25/04/2026 | date |
          03/04/2026;05/04/2026 | string | ambiguous
          13/04/2026;04/13/2026 | string | date order
          2026-02-30;2026-02-01 | string | no such date
          2026-05-01;2026-05-02 10:00 | timestamp |
          2026-05-01 00:00:00;2026-05-02 00:00:00 | timestamp |
          ; | string |
          """)
  void aTypeIsTheNarrowestThatLosesNothing(String values, String type, String note)
      throws IOException {
    JsonNode found = run("describe", column(values)).ok().rows().get(1);

    assertThat(found.get("type").asText()).isEqualTo(type);
    assertThat(found.get("note").asText()).contains(String.valueOf(note));
  }

  @Test
  void convertTakesEveryWrittenSchemaWithoutAReject() throws IOException {
    List<String> values =
        List.of(
            "1",
            "-7",
            "007",
            "1.5",
            "1,5",
            "1.500",
            "1,500",
            "1 500",
            "(3)",
            "1e5",
            "2.5E-3",
            "99999999999",
            "1234567890123456789",
            "€3",
            "",
            " 4 ",
            "NA",
            "yes",
            "no",
            "2026-03-29 02:30",
            "2026-05-01",
            "1/2/2026",
            "13.2.2026",
            "2/13/2026",
            "1/2/26",
            "2026-05-01T10:00:00.123456789Z",
            "5 May 2026",
            "20260501",
            "x");
    Random random = new Random(17);
    Set<String> types = new HashSet<>();
    for (int round = 0; round < 12; round++) {
      StringBuilder text =
          new StringBuilder(
              IntStream.range(0, 25)
                  .mapToObj(at -> at == 0 ? "type" : "c" + at)
                  .collect(joining(";")));
      int[] starts = random.ints(25, 0, values.size() - 1).toArray();
      for (int row = 0; row < 3; row++) {
        text.append(
            IntStream.of(starts)
                .mapToObj(start -> values.get(start + random.nextInt(2)))
                .collect(joining(";", "\n", "")));
      }
      Files.writeString(folder.resolve("t.csv"), text);
      types.addAll(
          run(
                  "describe",
                  "t.csv",
                  "--header-row=1",
                  "--time-zone=Europe/Paris",
                  "--schema-to",
                  "s.json")
              .ok()
              .columns("type"));

      assertThat(
              run(
                      "convert",
                      "t.csv",
                      "--header-row=1",
                      "--time-zone=Europe/Paris",
                      "--schema",
                      "s.json",
                      "--to",
                      "t" + round)
                  .ok()
                  .number("rows_published"))
          .isEqualTo(3);
    }
    assertThat(types)
        .contains("int", "bigint", "double", "boolean", "date", "timestamp_ntz", "decimal(18,2)");
  }

  @Test
  void aSchemaKeepsWhatTheFirstFileSettled() throws IOException {
    Files.writeString(folder.resolve("1.csv"), "amount,day\n\"1.234,50\",13/04/2026\n");
    Files.writeString(folder.resolve("2.csv"), "amount,day\n1.500,05/04/2026\n");
    run("describe", "1.csv", "--schema-to", "s.json").ok();
    run("convert", "2.csv", "--schema", "s.json", "--to", "t").ok();

    assertThat(Lake.sql("SELECT amount, string(day) FROM parquet.`" + folder + "/t`"))
        .containsExactly("1500.00|2026-04-05");
  }

  @Test
  void aProfileAgreesWithSparkAndSaysWhenItEstimates() {
    Shell.spark()
        .sql(
            "SELECT id, IF(id % 9 = 0, NULL, concat('ä', id % 1000)) s, CAST(5 - id % 50 AS decimal(30,2)) d,"
                + " IF(id = 7, double('NaN'), -id % 3) f, date_add(DATE'2026-01-01', int(id % 9)) day, array(id % 2) a FROM range(0, 200000, 1, 3)")
        .write()
        .parquet(folder + "/t");
    Run run = run("describe", "t", "--profile", "--schema-to", "s.json").ok();

    for (JsonNode column : run.rows().subList(1, 5)) {
      assertThat(
              Lake.sql(
                  "SELECT count_if(C IS NULL), count(DISTINCT C), false, string(min(C)), string(max(C)) FROM "
                          .replaceAll("\\bC\\b", column.get("column").asText())
                      + "parquet.`"
                      + folder
                      + "/t`"))
          .containsExactly(
              Stream.of("nulls", "distinct", "estimated", "min", "max")
                  .map(name -> column.get(name).asText())
                  .collect(joining("|")));
    }
    assertThat(run.rows().get(0).get("estimated").asBoolean()).isTrue();
    assertThat(run.rows().get(0).get("distinct").asLong()).isBetween(194_000L, 206_000L);
    assertThat(run.columns("distinct").get(5)).isEqualTo("2");
    run("convert", "t", "--schema", "s.json", "--to", "copy").ok();
  }

  @Test
  void headGivesTheFirstRowsAndReadsNoFurther() throws IOException {
    Files.writeString(
        folder.resolve("t.csv"), Lake.people(50_000, "a") + "1,too,many\n" + "2,b\n".repeat(99));

    assertThat(run("head", "t.csv", "--rows", 2).ok().columns("id", "name"))
        .containsExactly("1 a", "2 a");
    assertThat(run("describe", "t.csv").exits(2).err()).contains("line 50002");
  }
}
