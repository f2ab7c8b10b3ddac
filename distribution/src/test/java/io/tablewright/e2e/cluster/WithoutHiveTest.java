package io.tablewright.e2e.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.core.Tablewright;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A program's own session, which has neither Hive's jars nor a word about its catalog. */
class WithoutHiveTest {
  @TempDir Path folder;

  @Test
  void hiveNamesAreTheTablesOfTheCatalogInMemory() throws Exception {
    Files.writeString(folder.resolve("new.csv"), "id,p\n2,a\n3,b\n");
    ProcessBuilder process = Shell.in(folder).process(List.of());
    List<String> command = process.command();
    int classPath = command.indexOf("-cp") + 1;
    command.set(
        classPath,
        Stream.of(command.get(classPath).split(":"))
            .filter(jar -> !jar.matches(".*/(spark-hive_|hive-(?!storage-api))[^/]*\\.jar"))
            .collect(joining(":")));
    command.set(classPath + 1, Program.class.getName());

    process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");

    assertThat(Shell.finish(process.start()).ok().out().lines())
        .containsExactly(
            "refresh [[2,a], [3,b]]",
            "rollback [[1,a]]",
            "append [[1,a], [2,a], [3,b]]",
            "count 6",
            "unknown database INVALID",
            "wrong statement INVALID");
  }

  static final class Program {
    public static void main(String[] args) {
      SparkSession spark =
          SparkSession.builder()
              .master("local[1]")
              .config("spark.ui.enabled", false)
              .config("spark.driver.host", "127.0.0.1")
              .config("spark.driver.bindAddress", "127.0.0.1")
              .config("spark.sql.shuffle.partitions", 1)
              .getOrCreate();
      spark.sql("CREATE DATABASE ods");
      spark.sql("CREATE TABLE ods.t USING parquet PARTITIONED BY (p) AS SELECT 1 id, 'a' p");
      Tablewright tablewright = Tablewright.on(spark);

      tablewright.run("refresh", Map.of("table", "hive:ODS.T", "from", "new.csv", "grace", 0));
      print("refresh", spark);
      tablewright.run("rollback", Map.of("table", "hive:ods.t", "grace", 0));
      print("rollback", spark);
      tablewright.run("convert", Map.of("files", "new.csv", "to", "hive:ods.t", "mode", "append"));
      print("append", spark);
      tablewright.run("convert", Map.of("files", "hive:ods.t", "to", "hive:copy"));
      System.out.println(
          "count " + tablewright.run("count", Map.of("tables", "hive:*")).summary().get("rows"));
      System.out.println(
          "unknown database "
              + failure(() -> tablewright.run("backups", Map.of("table", "hive:no.t"))));
      System.out.println(
          "wrong statement "
              + failure(() -> tablewright.run("sql", Map.of("statements", "TABLE nothing"))));
      spark.stop();
    }

    private static void print(String step, SparkSession spark) {
      System.out.println(step + " " + spark.table("ods.t").orderBy("id").collectAsList());
    }

    private static Status failure(Runnable task) {
      try {
        task.run();
        return Status.OK;
      } catch (TablewrightException failure) {
        return failure.status();
      }
    }
  }
}
