package io.tablewright.e2e.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A column's DEFAULT, where the executor is a process that has never seen a session. */
@OnCluster
class ExecutorDefaultsTest {
  @TempDir Path folder;

  @Test
  void isReadAndChecked() throws Exception {
    Files.writeString(folder.resolve("new.csv"), "id,n,day\n1,,1582-10-10\n");
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        steps:
          - id: make
            task: sql
            with:
              statements:
                - CREATE TABLE t (id INT, day DATE) USING json
                - INSERT INTO t VALUES (1, DATE'1582-10-10')
                - ALTER TABLE t ADD COLUMN n INT DEFAULT 42
          - {id: copy, needs: [make], task: convert, with: {files: "hive:t", to: "%1$s/copy"}}
          - id: refresh
            needs: [copy]
            task: refresh
            with: {table: "hive:t", from: "%1$s/new.csv", key: id, grace: 0}
        """
            .formatted(folder));

    SparkHome.install(folder.resolve("spark"))
        .submit(
            folder,
            List.of(
                "--master=local-cluster[1,1,1024]",
                "--conf=spark.sql.catalogImplementation=in-memory",
                "--conf=spark.tablewright.sharedFolders=" + folder),
            "run",
            "p.yaml",
            "--state=" + folder.resolve("state"))
        .ok();

    String query = "SELECT id, string(day) AS day, n FROM %s.`" + folder + "/%s`";
    assertThat(rows(query.formatted("parquet", "copy"))).containsExactly("1 1582-10-10 42");
    assertThat(rows(query.formatted("json", "spark-warehouse/t")))
        .containsExactly("1 1582-10-10 null");
  }

  private List<String> rows(String query) {
    return Shell.in(folder).json("sql", query).ok().columns("id", "day", "n");
  }
}
