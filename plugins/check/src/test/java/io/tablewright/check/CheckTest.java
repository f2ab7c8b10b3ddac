package io.tablewright.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  private static final String ORDERS =
      "id,customer,amount,state,day\n1,10,5.50,new,2026-05-01\n2,11,-1.00,paid,2026-05-02\n2,99,,lost,2026-05-02\n";
  private static final String CONTRACT =
      """
      apiVersion: v3.1.0
      kind: DataContract
      schema:
        - name: orders
          properties:
            - {name: id, logicalType: integer, primaryKey: true}
            - {name: customer, logicalType: integer, relationships: [{to: customers.id}]}
            - {name: amount, physicalType: "decimal(9,2)", logicalTypeOptions: {minimum: 0}}
            - name: state
              logicalType: string
              quality:
                - {metric: invalidValues, arguments: {validValues: [new, paid]}, mustBe: 0, severity: warning}
            - {name: day, logicalType: date}
        - name: customers
          properties: [{name: id, logicalType: integer, unique: true}]
      """;

  @TempDir Path folder;

  private Run run(Object... args) {
    return Shell.in(folder).at("2026-05-03T06:00:00Z").json(args);
  }

  private String write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
    return name;
  }

  private static List<String> unpassed(Run run) {
    return run.columns("verdict", "check", "value").stream()
        .filter(line -> !line.startsWith("passed"))
        .toList();
  }

  /** Checks the orders against one object, whose keys are given. */
  private Run against(String keys) throws IOException {
    return run(
        "check",
        write("orders.csv", ORDERS),
        "--contract",
        write("c.yaml", "schema:\n- name: orders\n" + keys.indent(2)));
  }

  @Test
  void aFileTakesTheContractsTypesAndEachFailureHasItsRows() throws IOException {
    write("customers.csv", "id\n10\n11\n");
    Run run =
        run(
                "check",
                write("orders.csv", ORDERS),
                "--contract",
                write("c.yaml", CONTRACT),
                "--metrics-file",
                "m.prom",
                "--report",
                "r.html")
            .exits(1);

    assertThat(unpassed(run))
        .containsExactly(
            "failed customer refers to customers.id 1.0",
            "failed amount >= 0 1.0",
            "warning state: invalidValues 1.0",
            "failed primary key (id) is unique 1.0");
    assertThat(run.number("failed")).isEqualTo(3);
    assertThat(run.json().get("failed_rows").toString()).isEqualTo("[{\"customer\":99,\"id\":2}]");
    assertThat(run.json().at("/failed_rows_2/0/amount").asDouble()).isEqualTo(-1);
    assertThat(run.json().get("failed_rows_4").toString()).isEqualTo("[{\"id\":2,\"_rows\":2}]");
    assertThat(folder.resolve("m.prom"))
        .content()
        .containsPattern("tablewright_check_value\\{check=\"amount >= 0\".*} 1.0");
    assertThat(folder.resolve("r.html"))
        .content()
        .contains("3 checks failed.", "amount &#62;= 0", ">lost<");
  }

  @Test
  void aWarningAndARuleThatCannotRunLeaveTheExitStatusButNeverPass() throws IOException {
    Run run =
        against(
            """
            properties:
              - name: amount
                requird: true
                logicalTypeOptions: {pattern: "("}
                quality:
                  - {metric: nullValues, mustBe: 0, severity: warning}
                  - {type: text, description: Verified}
                  - {type: custom, engine: soda}
                  - {metric: nullValue, mustBe: 0}
                  - {metric: nullValues, mustBeLesThan: 5}
                  - {name: dialect, type: sql, query: "SELECT TOP 1 x FROM {object}", mustBe: 0}
                relationships: [{to: elsewhere.id}]
            """);

    assertThat(run.ok().number("warnings")).isEqualTo(1);
    assertThat(run.number("not_run")).isEqualTo(8);
    assertThat(run.columns("verdict", "passed"))
        .filteredOn(line -> line.startsWith("not run"))
        .containsOnly("not run null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mustBe: 3 | 0
          mustBe: 4 | 1
          mustNotBe: 3 | 1
          mustBeGreaterThan: 3 | 1
          mustBeGreaterOrEqualTo: 3 | 0
          mustBeLessThan: 3 | 1
          mustBeLessOrEqualTo: 3 | 0
          mustBeBetween: [2, 4] | 0
          mustBeBetween: [3, 4] | 1
          mustNotBeBetween: [2, 4] | 1
          mustNotBeBetween: [3, 4] | 0
          mustBeGreaterThan: 1, mustBeLessThan: 2 | 1
          """)
  void everyOperatorIsTheStandards(String operators, int exit) throws IOException {
    against("quality: [{metric: rowCount, " + operators + "}]").exits(exit);
  }

  @Test
  void percentagesQueriesAndFreshnessGiveTheirValues() throws IOException {
    write("orders.csv", ORDERS);
    write(
        "c.yaml",
        """
        schema:
          - name: sales
            physicalName: orders
            properties:
              - name: total
                physicalName: amount
                logicalType: number
                quality:
                  - {metric: missingValues, unit: percent, mustBeLessOrEqualTo: 33.333333}
                  - {name: sum, type: sql, query: "SELECT sum({property}) FROM {object}", mustBeLessThan: 0}
                  - {name: none, type: sql, query: "SELECT max({property}) FROM sales WHERE false", mustBe: 0}
              - {name: day, logicalType: date}
            quality: [{metric: duplicateValues, arguments: {properties: [id, day]}, mustBe: 0}]
        slaProperties:
          - {property: latency, value: 29, unit: h, element: sales.day}
          - {property: latency, value: 30, unit: h, element: day}
        """);

    assertThat(unpassed(run("check", "orders.csv", "--contract", "c.yaml")))
        .containsExactly(
            "failed amount: missingValues 33.333333",
            "failed amount: sum 4.5",
            "failed amount: none null",
            "failed duplicateValues 1.0",
            "failed day is fresh within 29 h 108000.0");
  }

  @Test
  void aMissingColumnAWrongTypeAndAnUnreadableValueFail() throws IOException {
    assertThat(
            unpassed(
                against(
                        "properties: [{name: gone, required: true}, {name: state, logicalType: integer}]")
                    .exits(1)))
        .containsExactly(
            "failed every row can be read 3.0",
            "failed gone is present null",
            "not run gone is not null null");

    run("convert", "orders.csv", "--to", "texts").ok();
    assertThat(unpassed(run("check", "texts", "--contract", "c.yaml")))
        .contains("failed state is integer null");
  }

  @Test
  void oneFileTypesAFeedAndGatesIt() throws IOException {
    String good =
        "id,customer,amount,state,day\n1,10,5.50,new,2026-05-01\n2,11,1.00,paid,2026-05-02\n";
    write("c.yaml", CONTRACT);
    run(
            "convert",
            write("customers.csv", "id\n10\n11\n"),
            "--schema",
            "c.yaml",
            "--to",
            "lake/customers")
        .ok();
    run(
            "refresh",
            "delta:lake/orders",
            "--from",
            write("good.csv", good),
            "--contract",
            "c.yaml",
            "--create")
        .ok();

    assertThat(
            Shell.spark()
                .read()
                .format("delta")
                .load(folder + "/lake/orders")
                .schema()
                .catalogString())
        .isEqualTo("struct<id:bigint,customer:bigint,amount:decimal(9,2),state:string,day:date>");
    assertThat(
            Lake.failed(
                run(
                    "refresh",
                    "lake/orders",
                    "--from",
                    write("bad.csv", ORDERS),
                    "--contract",
                    "c.yaml")))
        .contains("customer refers to customers.id", "amount >= 0", "primary key (id) is unique");
    assertThat(
            run("convert", "bad.csv", "--schema", "c.yaml", "--to", "out/orders")
                .exits(1)
                .number("rows_rejected"))
        .isEqualTo(1);
    assertThat(run("convert", "good.csv", "--schema", "c.yaml", "--to", "other").exits(2).err())
        .contains("--schema-pointer");

    run("convert", "customers.csv", "--to", "lake/stray").ok();
    Run lake = run("check", "lake", "--contract", "c.yaml").ok();
    assertThat(lake.number("tables")).isEqualTo(3);
    assertThat(unpassed(lake)).containsExactly("not run contract null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a >= 0 | 1
          a BETWEEN 0 AND 9 | 1
          a <> 0 AND big > 0 | 0
          try_cast(big AS int) <=> CAST(NULL AS int) | 0
          low <= high | 0
          high <= low | 1
          low < word | 0
          """)
  void numbersInTextsAreComparedByValue(String check, int exit) throws IOException {
    String file = write("t.csv", "a,low,high,big,word\n-0.5,9,10,3000000000,x\n");
    run("check", file, "--check", check).exits(exit);
  }

  @Test
  void theFilesOfOneFeedAreOneTableAndAMissingTableFails() throws IOException {
    write("in/a.csv", "id\n10\n");
    write("in/b.csv", "id\n10\n");
    write("c.yaml", CONTRACT);
    run("check", "in", "--key", "id").exits(1);
    run("check", "in/*.csv", "--key", "id").exits(1);
    run("check", "in/a.csv", "in/b.csv", "--key", "id").ok();

    run(
            "convert",
            "in/a.csv",
            "--schema",
            write("id.json", "{\"id\": \"int\"}"),
            "--to",
            "lake/other")
        .ok();
    Files.createDirectory(folder.resolve("lake/customers"));
    try (Stream<Path> files = Files.list(folder.resolve("lake/other"))) {
      Path part =
          files.filter(path -> path.toString().endsWith(".parquet")).findAny().orElseThrow();
      Files.copy(part, folder.resolve("lake/customers/north.parquet"));
      Files.copy(part, folder.resolve("lake/customers/south.parquet"));
    }
    assertThat(unpassed(run("check", "lake", "--contract", "c.yaml")))
        .containsExactly(
            "failed id is unique 1.0", "not run contract null", "failed the table exists null");
    assertThat(
            unpassed(
                run(
                    "check",
                    "lake",
                    "--contract",
                    "c.yaml",
                    "--contract-table",
                    "orders=" + write("o.csv", ORDERS))))
        .contains("failed amount >= 0 1.0")
        .doesNotContain("failed the table exists null");
  }

  @Test
  void nothingInAContractIsPassedOverWithoutAWord() throws IOException {
    write("orders.csv", ORDERS);
    write(
        "c.yaml",
        """
        x-filled: &filled {required: true, logicalType: string}
        quality: [{metric: rowCount, mustBe: 0}]
        slaProperties: [{property: latancy, value: 1, unit: h}, {property: retention, value: 3, unit: y}]
        schema:
          - name: orders
            properties:
              - {<<: *filled, name: amount, logicalType: number}
              - {name: customer, logicalTypeOptions: {maximum: 50}}
              - {name: day, physicalType: dat, quality: [{metric: missingValues, arguments: {values: [x]}}]}
            quality: [{name: quoted, query: 'SELECT count(*) FROM "{object}" WHERE "amount" < 0 OR state = "lost"', mustBe: 0}]
        """);

    assertThat(unpassed(run("check", "orders.csv", "--contract", "c.yaml")))
        .containsExactly(
            "not run contract quality null",
            "failed amount is not null 1.0",
            "failed customer <= 50 1.0",
            "not run day is dat null",
            "not run day: missingValues null",
            "failed quoted 2.0",
            "not run service level latancy null");

    assertThat(against("properties: [{name: amount, minimum: 0}]").ok().err())
        .contains("not run: 1");
    run("check", "orders.csv", "--contract", "c.yaml", "--strict").exits(1);
    assertThat(run("convert", "orders.csv", "--schema", "c.yaml", "--to", "t").exits(2).err())
        .contains("logicalTypeOptions");
  }

  @Test
  void timesWithoutAZoneAreInTheContracts() throws IOException {
    write("t.csv", "at\n2026-05-03 12:00:00\n");
    write(
        "c.yaml",
        """
        schema:
          - name: t
            properties: [{name: at, logicalType: timestamp, logicalTypeOptions: {defaultTimezone: Asia/Tokyo}}]
        slaProperties: [{property: latency, value: 2, unit: h, element: t.at}]
        """);

    assertThat(unpassed(run("check", "t.csv", "--contract", "c.yaml")))
        .containsExactly("failed at is fresh within 2 h 10800.0");
  }

  @Test
  void rowsAboveTheHeaderAreNoTitle() throws IOException {
    write("orders.csv", "1,-5\nid,amount\n2,3\n");
    write("c.yaml", "schema: [{name: orders, properties: [{name: id}, {name: amount}]}]");

    assertThat(run("check", "orders.csv", "--contract", "c.yaml").exits(2).err())
        .contains("line 2", "the line above it");
  }

  @Test
  void oneTablesFaultStopsNoOther() throws IOException {
    Run run =
        run("check", write("a.csv", "x\n1\n"), write("b.csv", "id\n1\n1\n"), "--key", "id")
            .exits(2);

    assertThat(unpassed(run))
        .containsExactly("failed the table can be checked null", "failed key is unique 1.0");
  }

  @Test
  void statisticsProveRulesWithoutReadingButNotUnderDeletionVectors() throws IOException {
    write(
        "c.yaml",
        """
        schema:
          - name: t
            properties: [{name: id, required: true, logicalTypeOptions: {minimum: 0, maximum: 999}}, {name: day}]
            quality: [{metric: rowCount, mustBe: 1000}]
        slaProperties: [{property: latency, value: 2, unit: d, element: t.day}]
        """);
    String rows =
        "SELECT id, date_sub(DATE'2026-05-02', int(id) * 5) day FROM range(0, 1000, 1, 1)";
    Shell.spark().sql(rows).write().parquet(folder + "/p");
    try (Stream<Path> files = Files.list(folder.resolve("p"))) {
      Path file =
          files.filter(path -> path.toString().endsWith(".parquet")).findFirst().orElseThrow();
      byte[] bytes = Files.readAllBytes(file);
      Arrays.fill(bytes, 4, 2000, (byte) -1);
      Files.write(file, bytes);
    }
    run("check", "p", "--contract", "c.yaml").ok();
    run("check", "p", "--key", "id").exits(2);

    String table = "delta.`" + folder + "/d`";
    Shell.spark()
        .sql(
            "CREATE TABLE "
                + table
                + " USING delta TBLPROPERTIES ('delta.enableDeletionVectors' = true) AS "
                + rows);
    Shell.spark().sql("DELETE FROM " + table + " WHERE id = 0");
    assertThat(unpassed(run("check", "d", "--contract", "c.yaml")))
        .containsExactly("failed rowCount 999.0", "failed day is fresh within 2 d 540000.0");
  }

  @Test
  void aContractThatIsNoneOrMultipliesItselfIsRefused() throws IOException {
    write("orders.csv", ORDERS);
    StringBuilder bomb = new StringBuilder("a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n");
    for (int i = 1; i < 12; i++) {
      bomb.append("a%d: &a%d [%s]\n".formatted(i, i, ("*a" + (i - 1) + ", ").repeat(10)));
    }
    for (Map.Entry<String, String> wrong :
        Map.of(
                bomb.toString(),
                "more than",
                "a: [",
                "not valid YAML",
                "name: x",
                "no schema",
                "schema:\n- name: a\n  name: b",
                "line 3 repeats")
            .entrySet()) {
      assertThat(
              run("check", "orders.csv", "--contract", write("c.yaml", wrong.getKey()))
                  .exits(2)
                  .err())
          .contains(wrong.getValue());
    }
  }

  @Test
  @Tag("corpus")
  void everyObjectOfTheStandardsExamplesTypesAFileThatThenHasItsTypes() throws IOException {
    int objects = 0;
    try (Stream<Path> files = Files.walk(Shell.CORPUS.resolve("odcs/docs/examples"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".yaml")).toList()) {
        String text = Files.readString(file);
        if (!text.contains("properties:")) {
          continue;
        }
        for (Element object : Contract.parse("example", text).objects()) {
          if (object.properties().isEmpty()) {
            continue;
          }
          String csv =
              write(
                  "empty.csv",
                  object.properties().stream().map(Element::name).collect(joining(",", "", "\n")));
          String table = "t" + objects++ + "/" + object.name();
          run("convert", csv, "--schema", file, "--to", table).ok();
          assertThat(run("check", table, "--contract", file).columns("verdict", "detail"))
              .as(file + " " + table)
              .isNotEmpty()
              .noneMatch(
                  line -> line.matches("failed (it is|the table).*|.*no such (key|option).*"));
        }
      }
    }
    assertThat(objects).isGreaterThan(70);
  }
}
