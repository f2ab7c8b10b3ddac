package io.tablewright.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The manual's notebook calls, as they are printed there, in PySpark and in spark-shell. */
@OnCluster
@EnabledIfSystemProperty(
    named = "tablewright.spark",
    matches = "4.1",
    disabledReason = "Only the whole distribution has the shells")
class NotebookTest {
  private static final String TABLE = "CREATE TABLE seven USING parquet AS SELECT * FROM range(7)";

  @TempDir Path folder;

  @Test
  void python() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("notebook.py"),
            """
            from pyspark.sql import SparkSession
            spark = SparkSession.builder.getOrCreate()
            spark.sql("%s")
            %s
            print("Counted", *counts.select("table_name", "row_count").first(), spark.range(3).count())
            """
                .formatted(TABLE, cell("python")));

    assertThat(run("spark-submit", script).out()).contains("Counted seven 7 3");
  }

  @Test
  void scala() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("notebook.scala"),
            """
            spark.sql("%s")
            %s
            println(counts.select("table_name", "row_count").first.mkString("Counted ", " ", ""))
            """
                .formatted(TABLE, cell("scala")));

    assertThat(run("spark-shell", "-I", script).out()).contains("Counted seven 7");
  }

  private Run run(String program, Object... args) throws Exception {
    Stream<?> options =
        Stream.of(
            "--master=local[1]",
            "--conf=spark.sql.catalogImplementation=in-memory",
            "--jars=" + SparkHome.JAR);
    Process process =
        SparkHome.install(folder.resolve("spark"))
            .command(program, Stream.concat(options, Stream.of(args)))
            .directory(folder.toFile())
            .start();
    process.getOutputStream().close();
    return Shell.finish(process).ok();
  }

  private static String cell(String language) throws IOException {
    String page = Files.readString(Shell.ROOT.resolve("docs/yarn-and-kubernetes.md"));
    return page.split("```" + language + "\n")[1].split("```")[0];
  }
}
