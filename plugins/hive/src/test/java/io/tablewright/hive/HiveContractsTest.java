package io.tablewright.hive;

import io.tablewright.testing.LakeContracts;
import io.tablewright.testkit.AppendingContract;
import io.tablewright.testkit.ReplacementContract;
import io.tablewright.testkit.Samples;
import io.tablewright.testkit.TypesContract;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

class HiveContractsTest extends LakeContracts
    implements AppendingContract, ReplacementContract, TypesContract {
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
