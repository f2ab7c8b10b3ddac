package io.tablewright.e2e;

import io.tablewright.testkit.AppendingContract;
import io.tablewright.testkit.ConnectorTest;
import io.tablewright.testkit.CountingContract;
import io.tablewright.testkit.ListingContract;
import io.tablewright.testkit.ReadingContract;
import io.tablewright.testkit.RecoveryContract;
import io.tablewright.testkit.RefusalContract;
import io.tablewright.testkit.ReplacementContract;
import io.tablewright.testkit.Samples;
import io.tablewright.testkit.TypesContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The connectors for a lake, against the contracts that apply to them. */
class ConnectorContractsTest {
  abstract static class BuiltIn extends ConnectorTest
      implements ListingContract, CountingContract, ReadingContract, RefusalContract {
    @Override
    public SparkSession spark() {
      return Shell.spark();
    }
  }

  abstract static class Folders extends BuiltIn
      implements AppendingContract, ReplacementContract, TypesContract {
    abstract String format();

    @Override
    public void createTyped(String name, Dataset<Row> rows) {
      rows.write().format(format()).save(reference(name));
    }

    @Override
    public String reference(String name) {
      return folder().resolve(name).toString();
    }

    @Override
    public void create(String name, Map<String, String> rows) {
      insert(name, rows);
    }

    @Override
    public void insert(String name, Map<String, String> rows) {
      Samples.dataset(spark(), rows).write().format(format()).mode("append").save(reference(name));
    }

    @Override
    public void drop(String name) throws IOException {
      FileUtils.deleteDirectory(folder().resolve(name).toFile());
    }
  }

  @Nested
  @Tag("ci")
  class Parquet extends Folders implements RecoveryContract {
    @Override
    String format() {
      return "parquet";
    }
  }

  @Nested
  @Tag("ci")
  class Delta extends Folders implements RecoveryContract {
    @Override
    String format() {
      return "delta";
    }
  }

  @Nested
  @Tag("ci")
  class Hive extends BuiltIn implements AppendingContract, ReplacementContract, TypesContract {
    @Override
    public void createTyped(String name, Dataset<Row> rows) {
      rows.write().format("parquet").saveAsTable("contract." + name);
    }

    @BeforeEach
    void createDatabase() {
      spark().sql("CREATE DATABASE contract LOCATION '" + folder() + "/contract.db'");
    }

    @AfterEach
    void dropDatabase() {
      spark().sql("DROP DATABASE contract CASCADE");
    }

    @Override
    public String reference(String name) {
      return "hive:contract." + name;
    }

    @Override
    public void create(String name, Map<String, String> rows) {
      spark().sql("CREATE TABLE contract." + name + " (key STRING, value STRING) STORED AS ORC");
      insert(name, rows);
    }

    @Override
    public void insert(String name, Map<String, String> rows) {
      Samples.dataset(spark(), rows).write().insertInto("contract." + name);
    }

    @Override
    public void drop(String name) {
      spark().sql("DROP TABLE contract." + name);
    }
  }

  @Nested
  class Csv extends BuiltIn {
    @Override
    public String reference(String name) {
      return folder().resolve(name + ".csv").toString();
    }

    @Override
    public void create(String name, Map<String, String> rows) throws IOException {
      List<String> lines = new ArrayList<>(List.of("key,value"));
      rows.forEach(
          (key, value) ->
              lines.add(
                  key + "," + (value == null ? "" : '"' + value.replace("\"", "\"\"") + '"')));
      Files.write(Path.of(reference(name)), lines);
    }

    @Override
    public void drop(String name) throws IOException {
      Files.delete(Path.of(reference(name)));
    }
  }
}
