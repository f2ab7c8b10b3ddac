package io.tablewright.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Holds the value of each kind of rule to Spark SQL's answer, on random tables that Spark wrote.
 */
@Tag("once")
class RulesPropertyTest {
  /**
   * A type, and the values that a column of it draws from. Rules draw their bounds from the same.
   */
  private static final Map<String, List<String>> VALUES =
      new TreeMap<>(
          Map.of(
              "tinyint", List.of("-128", "0", "5", "127"),
              "bigint", List.of("-9223372036854775807", "-3", "0", "10", "9223372036854775807"),
              "float", List.of("-0.0", "0.0", "0.1", "2.5", "NaN", "-Infinity"),
              "double", List.of("-0.0", "0.0", "0.1", "1E300", "NaN", "Infinity"),
              "decimal(9,2)", List.of("-1.25", "0.00", "0.05", "7.50"),
              "decimal(30,4)", List.of("-1.2500", "0.0000", "12345678901234567890123.0001"),
              "date", List.of("1969-12-31", "2024-02-29", "2026-05-01"),
              "timestamp",
                  List.of(
                      "1969-12-31 23:59:59.999999",
                      "2026-05-01 00:00:00",
                      "2026-05-01 00:00:00.000001"),
              "string",
                  List.of(
                      "",
                      "a",
                      "A",
                      "ab ",
                      "N/A",
                      "007",
                      "表表表",
                      "😀😀",
                      "fifteen bytes 1",
                      "fifteen bytes 2",
                      "longer than fifteen bytes")));

  private static final Map<String, String> BOUNDS =
      new TreeMap<>(
          Map.of(
              "minimum", ">=", "maximum", "<=", "exclusiveMinimum", ">", "exclusiveMaximum", "<"));

  @TempDir Path folder;

  private final StringBuilder contract = new StringBuilder("schema:\n- name: t\n  properties:\n");
  private final List<String> answers = new ArrayList<>();
  private Random random;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void everyRuleMeasuresWhatSparkDoes(int seed) throws IOException {
    random = new Random(seed);
    List<String> columns = new ArrayList<>();
    VALUES.forEach(
        (type, all) -> {
          String name = "c" + columns.size();
          // Some columns have few values and no NULL, so that statistics prove some rules.
          List<String> drawn =
              new ArrayList<>(
                  all.stream()
                      .filter(value -> seed == 1 || random.nextBoolean())
                      .map(value -> "'" + value + "'")
                      .toList());
          drawn.add(random.nextBoolean() ? "NULL" : "'" + pick(all) + "'");
          columns.add(
              "CAST(element_at(array(%s), 1 + pmod(hash(id, %d), %d)) AS %s) %s"
                  .formatted(String.join(", ", drawn), random.nextInt(), drawn.size(), type, name));
          addRules(name, type, all);
        });
    columns.add(
        "IF(id % 7 = 0, NULL, array(named_struct('n', id % 5), named_struct('n', nullif(id % 3, 0)), NULL)) nested");
    contract.append(
        "  - {name: nested, logicalTypeOptions: {minItems: 4, uniqueItems: true}, items: {properties: [{name: n, required: true, logicalTypeOptions: {maximum: 3}}]}}\n");
    failing("nested IS NOT NULL AND size(nested) < 4");
    failing("size(array_distinct(nested)) < size(nested)");
    failing("exists(nested, x -> x IS NOT NULL AND x.n IS NULL)");
    failing("exists(nested, x -> x.n > 3)");
    contract.append(
        "  quality: [{metric: duplicateValues, arguments: {properties: [c0, c6]}, mustBe: 0}, {metric: rowCount, mustBe: 0}]\n");
    answers.add("count(c0, c6) - count(DISTINCT c0, c6)");
    answers.add("count(*)");

    String table = folder.resolve("t").toString();
    Shell.spark()
        .range(0, 5000, 1, 3)
        .selectExpr(columns.toArray(String[]::new))
        .write()
        .parquet(table);
    Files.writeString(folder.resolve("c.yaml"), contract);
    Run run = Shell.in(folder).json("check", "t", "--contract", "c.yaml");
    Row expected =
        Shell.spark().read().parquet(table).selectExpr(answers.toArray(String[]::new)).first();

    assertThat(run.number("not_run")).isZero();
    List<JsonNode> measured =
        run.rows().stream().filter(row -> !row.get("value").isNull()).toList();
    assertThat(measured).hasSameSizeAs(answers);
    for (int i = 0; i < answers.size(); i++) {
      assertThat(measured.get(i).get("value").asLong())
          .as(measured.get(i) + " against " + answers.get(i))
          .isEqualTo(expected.getLong(i));
    }
  }

  private void addRules(String name, String type, List<String> all) {
    List<String> finite = all.stream().filter(value -> !value.matches("NaN|-?Infinity")).toList();
    failing(name + " IS NULL");
    StringJoiner limits = new StringJoiner(", ");
    if (type.equals("string")) {
      int least = random.nextInt(4);
      int most = 1 + random.nextInt(16);
      String pattern = pick(List.of("^[a-z]+$", "\\d", "^.{2}$", "1$"));
      limits.add("minLength: " + least).add("maxLength: " + most).add("pattern: '" + pattern + "'");
      failing("length(%s) < %d".formatted(name, least));
      failing("length(%s) > %d".formatted(name, most));
      failing("%s NOT RLIKE r'%s'".formatted(name, pattern));
    } else {
      boolean isExact = type.matches(".*int|decimal.*");
      BOUNDS.forEach(
          (key, operator) -> {
            String bound =
                isExact && random.nextBoolean()
                    ? pick(List.of("-1.255", "0.5", "7.495", "-0.5", "1E19"))
                    : pick(finite);
            limits.add(key + ": '" + bound + "'");
            failing(
                "NOT (%s %s CAST('%s' AS %s))"
                    .formatted(name, operator, bound, isExact ? "decimal(32,4)" : type));
          });
      if (isExact) {
        limits.add("multipleOf: 2.5");
        failing(name + " % 2.5 != 0");
      }
    }
    List<String> listed = List.of(pick(finite), pick(finite));
    String yaml = listed.stream().map(value -> "'" + value + "'").collect(joining(", "));
    String equal =
        listed.stream()
            .map(value -> "%s = CAST('%s' AS %s)".formatted(name, value, type))
            .collect(joining(" OR "));
    failing(name + " IS NULL OR " + equal);
    failing("NOT (" + equal + ")");
    answers.add("count(%1$s) - count(DISTINCT %1$s)".formatted(name));
    contract.append(
        """
          - name: %s
            required: true
            logicalTypeOptions: {%s}
            quality:
            - {metric: missingValues, arguments: {missingValues: [null, %3$s]}, mustBe: 0}
            - {metric: invalidValues, arguments: {validValues: [%3$s]}, mustBe: 0}
            - {metric: duplicateValues, mustBe: 0}
        """
            .formatted(name, limits, yaml));
  }

  private void failing(String condition) {
    answers.add("count_if(" + condition + ")");
  }

  private String pick(List<String> values) {
    return values.get(random.nextInt(values.size()));
  }

  @Test
  void orphansAreThoseOfAnAntiJoinAcrossTypes() throws IOException {
    Dataset<Row> child =
        Shell.spark()
            .range(0, 200_000, 1, 4)
            .selectExpr("int(nullif(pmod(hash(id), 90000), 5)) a", "string(id % 3) b");
    Dataset<Row> parent =
        Shell.spark()
            .range(0, 250_000, 1, 2)
            .selectExpr("CAST(id div 3 AS decimal(20, 2)) a", "string(id % 3) b");
    child.write().parquet(folder + "/child");
    parent.write().parquet(folder + "/parent");
    Files.writeString(
        folder.resolve("c.yaml"),
        "schema:\n- name: child\n  relationships: [{from: [child.a, child.b], to: [parent.a, parent.b]}]");

    Run run = Shell.in(folder).json("check", "child", "--contract", "c.yaml").exits(1);

    child.createOrReplaceTempView("child");
    parent.createOrReplaceTempView("parent");
    assertThat(run.rows().get(0).get("value").asLong())
        .isEqualTo(
            Shell.spark()
                .sql("SELECT * FROM child ANTI JOIN parent USING (a, b) WHERE a IS NOT NULL")
                .count());
    assertThat(run.json().get("failed_rows"))
        .hasSize(10)
        .allMatch(row -> row.get("a").asInt() >= 83_333);
  }
}
