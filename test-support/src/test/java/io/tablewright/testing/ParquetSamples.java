package io.tablewright.testing;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.schema.MessageTypeParser;

/** Small Parquet files, written without Spark. */
public final class ParquetSamples {
  private ParquetSamples() {}

  public static Path write(Path file, int rows) throws IOException {
    return write(file, "id", rows);
  }

  /** With small row groups, so that more than a few hundred rows make several. */
  public static Path write(Path file, String column, int rows) throws IOException {
    var schema = MessageTypeParser.parseMessageType("message m { optional int64 " + column + "; }");
    Configuration configuration = Shell.spark().sparkContext().hadoopConfiguration();
    try (var writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path("file", null, file.toString()))
            .withConf(new Configuration(configuration))
            .withType(schema)
            .withRowGroupSize(1024L)
            .build()) {
      for (long i = 0; i < rows; i++) {
        writer.write(new SimpleGroup(schema).append(column, i));
      }
    }
    return file;
  }
}
