package io.tablewright.testing;

import io.tablewright.testkit.AppendingContract;
import io.tablewright.testkit.ReplacementContract;
import io.tablewright.testkit.Samples;
import io.tablewright.testkit.TypesContract;
import java.io.IOException;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** The contracts of a table in a folder that Spark can write. */
public abstract class FolderContracts extends LakeContracts
    implements AppendingContract, ReplacementContract, TypesContract {
  public abstract String format();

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
