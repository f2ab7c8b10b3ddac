package io.tablewright.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.core.cli.Submit;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The main class inside a JVM that has a session already, as Databricks calls it. */
class GuestTest {
  @TempDir Path folder;

  @Test
  void returnsOrThrowsAndLeavesTheSessionAsItWas() throws IOException {
    SparkSession spark = Shell.spark();
    var settings = spark.conf().getAll();
    String orders = Shell.EXAMPLES.resolve("lake/sales/orders").toString();
    Path result = folder.resolve("result.json");

    Submit.main(new String[] {"count", orders, "--output", result.toUri().toString()});

    assertThat(new Run(0, Files.readString(result), "").number("versions")).isEqualTo(5);
    assertThatThrownBy(() -> Submit.main(new String[] {"count", orders, "--output", "lost.json"}))
        .hasMessageContainingAll("Exit status 2", "lost with the driver");
    assertThat(spark.sparkContext().isStopped()).isFalse();
    assertThat((Object) spark.conf().getAll()).isEqualTo(settings);
  }
}
