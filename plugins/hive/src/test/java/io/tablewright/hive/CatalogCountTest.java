package io.tablewright.hive;

import static io.tablewright.testing.ParquetSamples.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.core.Tablewright;
import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CatalogCountTest {
  @TempDir Path folder;

  private Shell shell(String script) {
    Shell shell = Shell.in(folder);
    shell.run("sql", script.replace("$HERE", folder.toString())).ok();
    return shell;
  }

  @Test
  void countsEachKindOfTableByWhatItHoldsAndNeverByStatistics() throws IOException {
    write(folder.resolve("parts/k=1/part-0.parquet"), 2);
    write(folder.resolve("parts/k=9/part-0.parquet"), 100);
    write(folder.resolve("elsewhere/part-0.parquet"), 3);
    write(folder.resolve("stale/part-0.parquet"), 1);
    Files.writeString(
        Files.createDirectory(folder.resolve("text")).resolve("a.csv"), "id\n1\n2\nend\n");
    Files.writeString(folder.resolve("text/b.csv"), "id\n3\nend\n");
    Files.writeString(folder.resolve("text/c.csv"), "id\n");
    DeltaLog.create(folder.resolve("delta")).commit(DeltaLog.add("a", 6));
    Shell shell =
        shell(
            """
            CREATE DATABASE census; USE census;
            CREATE TABLE delta USING delta LOCATION '$HERE/delta';
            CREATE TABLE orc STORED AS ORC AS SELECT * FROM range(7);
            CREATE TABLE json USING json AS SELECT * FROM range(8);
            CREATE TABLE empty (id INT) USING parquet;
            CREATE EXTERNAL TABLE parts (id BIGINT) PARTITIONED BY (k INT) STORED AS PARQUET LOCATION '$HERE/parts';
            ALTER TABLE parts ADD PARTITION (k = 1) PARTITION (k = 2) LOCATION '$HERE/elsewhere';
            CREATE TABLE stale (id BIGINT) USING parquet LOCATION '$HERE/stale';
            ANALYZE TABLE stale COMPUTE STATISTICS;
            CREATE EXTERNAL TABLE text (id STRING) STORED AS TEXTFILE LOCATION '$HERE/text'
              TBLPROPERTIES ('skip.header.line.count' = '1', 'skip.footer.line.count' = '1');
            CREATE VIEW a_view AS SELECT 1 AS id
            """);
    write(folder.resolve("stale/part-1.parquet"), 10);

    Run run = shell.json("count", "hive:census.*").ok();

    assertThat(
            run.columns(
                "connection", "database_name", "table_name", "version", "row_count", "method"))
        .containsExactly(
            "hive census delta 0 0 log",
            "hive census delta 1 6 log",
            "hive census empty current 0 footer",
            "hive census json current 8 query",
            "hive census orc current 7 footer",
            "hive census parts current 5 footer",
            "hive census stale current 11 footer",
            "hive census text current 3 query");
    assertThat(run.err()).startsWith("Using the embedded metastore in ");
    assertThat(shell.json("count", "hive:spark_catalog.CENS*.`orc`").ok().number("rows"))
        .isEqualTo(7);
    assertThat(shell.json("count", "hive:*", "--include", "census.o*").columns("table_name"))
        .contains("orc");
    assertThat(shell.json("count", "hive:census.nothing*").exits(2).err())
        .contains("no table matches");
  }

  @Test
  void failsWhatSparkWouldCountWronglyAndGoesOn() throws IOException {
    write(folder.resolve("good/part-0.parquet"), 1);
    DeltaLog.create(folder.resolve("misdeclared"));
    DeltaLog managed = DeltaLog.create(folder.resolve("future"));
    Shell shell =
        shell(
            """
            CREATE DATABASE faulty; USE faulty;
            CREATE TABLE future USING delta LOCATION '$HERE/future';
            CREATE TABLE good (id BIGINT) USING parquet LOCATION '$HERE/good';
            CREATE EXTERNAL TABLE lost (id INT) STORED AS TEXTFILE LOCATION '$HERE/lost';
            CREATE EXTERNAL TABLE misdeclared (id BIGINT) STORED AS PARQUET LOCATION '$HERE/misdeclared';
            CREATE TABLE acid (id INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC
              TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'default')
            """);
    Files.delete(folder.resolve("lost"));
    managed.commit(DeltaLog.features("\"teleport\"", "\"teleport\""));

    Run run = shell.json("count", "hive:faulty.*").exits(3);

    assertThat(run.columns("table_name", "row_count", "detail"))
        .satisfiesExactly(
            acid -> assertThat(acid).startsWith("acid null").contains("Hive ACID"),
            future ->
                assertThat(future)
                    .startsWith("future null")
                    .contains("teleport", "That failed too"),
            good -> assertThat(good).isEqualTo("good 1 null"),
            lost -> assertThat(lost).startsWith("lost null").contains("does not exist"),
            misdeclared ->
                assertThat(misdeclared).startsWith("misdeclared null").contains("Delta"));
  }

  @Test
  void countsTheTablesOfAnotherCatalogByQuery() {
    String url = "jdbc:derby:memory:other;create=true";
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.catalog.other", JDBCTableCatalog.class.getName());
    spark.conf().set("spark.sql.catalog.other.url", url);
    spark.sql("CREATE TABLE other.APP.T AS SELECT * FROM range(3)");

    var run = Tablewright.on(spark).run("count", Map.of("tables", "hive:other.app.*"));

    assertThat(
            run.rows()
                .selectExpr("database_name", "table_name", "row_count", "method")
                .collectAsList())
        .containsExactly(RowFactory.create("other.APP", "T", 3L, "query"));
    assertThat(spark.sparkContext().isStopped()).isFalse();
  }

  @Test
  void aNameWithoutACatalogIsInTheCurrentOne() throws IOException {
    shell("CREATE DATABASE twin; CREATE TABLE twin.t USING parquet AS SELECT * FROM range(7)");
    SparkSession spark = Shell.spark().newSession();
    spark.conf().set("spark.sql.catalog.main", JDBCTableCatalog.class.getName());
    spark.conf().set("spark.sql.catalog.main.url", "jdbc:derby:memory:main;create=true");
    spark.sql("CREATE NAMESPACE main.TWIN");
    spark.sql("CREATE TABLE main.TWIN.T AS SELECT * FROM range(3)");
    spark.sql("USE main.TWIN");
    Tablewright tablewright = Tablewright.on(spark);
    Path csv = Files.writeString(folder.resolve("new.csv"), "id\n1\n2\n3\n4\n5\n");

    for (String name : List.of("hive:twin.t", "hive:t", "hive:tw*.*")) {
      assertThat(count(tablewright, name)).as(name).isEqualTo(3);
    }
    assertThat(tablewright.run("sql", Map.of("statements", "TABLE T")).rows().count()).isEqualTo(3);
    assertThatThrownBy(
            () ->
                tablewright.run("refresh", Map.of("table", "hive:twin.t", "from", csv, "grace", 0)))
        .hasMessageContainingAll("main.TWIN.T", "cannot be refreshed");
    assertThatThrownBy(() -> tablewright.run("convert", Map.of("files", csv, "to", "hive:twin.u")))
        .hasMessageContaining("in the catalog main");
    assertThat(count(tablewright, "hive:spark_catalog.twin.t")).isEqualTo(7);
    assertThat(spark.catalog().tableExists("spark_catalog.twin.u")).isFalse();
  }

  private static long count(Tablewright tablewright, String tables) {
    return tablewright.run("count", Map.of("tables", tables)).summary().get("rows").longValue();
  }

  @Test
  void aCatalogTableComparesWithAPath(@TempDir Path files) {
    Shell.spark().sql("CREATE TABLE diffed STORED AS ORC AS SELECT id, id * 2 AS n FROM range(3)");
    Shell.spark().sql("SELECT id, id * id AS n FROM range(3)").write().parquet(files + "/squares");
    Run run = Shell.in(files).json("diff", "hive:diffed", "squares", "--key=id").exits(1);
    Shell.spark().sql("DROP TABLE diffed");
    assertThat(List.of(run.number("changed"), run.number("unchanged"))).containsExactly(1L, 2L);
  }
}
