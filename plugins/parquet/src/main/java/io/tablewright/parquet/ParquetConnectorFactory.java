package io.tablewright.parquet;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.folder.AppendFilter;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** Declares the Parquet connector. */
final class ParquetConnectorFactory implements ConnectorFactory {
  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public String summary() {
    return "Parquet files, and folders of them with or without partitions.";
  }

  @Override
  public List<Option<?>> writeOptions() {
    return ParquetOutput.OPTIONS;
  }

  @Override
  public void prepare(SparkSession session) {
    AppendFilter.install(session);
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return new ParquetConnector(connection, context);
  }
}
