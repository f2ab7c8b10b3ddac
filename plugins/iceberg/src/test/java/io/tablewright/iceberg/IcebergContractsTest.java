package io.tablewright.iceberg;

import io.tablewright.testing.LakeContracts;
import io.tablewright.testkit.AppendingContract;
import io.tablewright.testkit.RecoveryContract;
import io.tablewright.testkit.ReplacementContract;
import io.tablewright.testkit.Samples;
import io.tablewright.testkit.TypesContract;
import java.io.File;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;

class IcebergContractsTest extends LakeContracts
    implements AppendingContract, ReplacementContract, RecoveryContract, TypesContract {
  @Override
  public String reference(String name) {
    return folder().resolve("ice").resolve(name).toString();
  }

  @Override
  public void createTyped(String name, Dataset<Row> rows) throws Exception {
    own(rows).writeTo("own.ice." + name).create();
  }

  @Override
  public boolean holds(DataType type) {
    return !List.of("byte", "short").contains(type.typeName());
  }

  @Override
  public void create(String name, Map<String, String> rows) throws Exception {
    createTyped(name, Samples.dataset(spark(), rows));
  }

  @Override
  public void insert(String name, Map<String, String> rows) throws Exception {
    own(Samples.dataset(spark(), rows)).writeTo("own.ice." + name).append();
  }

  private Dataset<Row> own(Dataset<Row> rows) {
    SparkSession spark = SparkIceberg.in(folder());
    SparkSession.setActiveSession(spark);
    return spark.createDataFrame(rows.collectAsList(), rows.schema());
  }

  @Override
  public void drop(String name) throws IOException {
    FileUtils.deleteDirectory(new File(reference(name)));
  }
}
