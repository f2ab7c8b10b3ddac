package io.tablewright.support.parquet.write;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.parquet.StreamOutputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A Parquet file of one row group, built in memory. parquet-java lays out its pages and footer. */
final class ParquetFile {
  /** Without it Spark cannot tell which calendar old dates are in, and refuses to read them. */
  private static final Map<String, String> METADATA = Map.of("org.apache.spark.version", "3.5.0");

  private static final int INDEX_BOUND_BYTES = 64;
  private static final int STATISTICS_BOUND_BYTES = 1024;

  private final StructType columns;
  private final List<ColumnWriter> writers = new ArrayList<>();
  private final List<ColumnChunk> chunks = new ArrayList<>();
  private long rows;

  ParquetFile(StructType schema, Timestamps timestamps, PageBuffer buffer) {
    columns = schema;
    for (StructField field : schema.fields()) {
      ColumnWriter writer =
          Vector.holds(field.dataType())
              ? new ColumnChunk(field, timestamps, buffer)
              : new NestedColumn(field, timestamps, buffer);
      writers.add(writer);
      chunks.addAll(writer.chunks());
    }
  }

  /** Adds a page to each column. */
  void add(Batch batch) throws IOException {
    for (int i = 0; i < writers.size() && batch.rows() > 0; i++) {
      writers.get(i).addPage(batch.column(i));
    }
    rows += batch.rows();
  }

  long rows() {
    return rows;
  }

  long bytes() {
    return chunks.stream().mapToLong(ColumnChunk::bytes).sum();
  }

  void writeTo(FSDataOutputStream out, Map<String, String> footer) throws IOException {
    MessageType schema =
        new MessageType("schema", writers.stream().map(ColumnWriter::type).collect(toList()));
    ParquetFileWriter writer =
        new ParquetFileWriter(
            new StreamOutputFile(out),
            schema,
            ParquetFileWriter.Mode.CREATE,
            bytes(),
            0,
            INDEX_BOUND_BYTES,
            STATISTICS_BOUND_BYTES,
            true);
    writer.start();
    if (rows > 0) {
      writer.startBlock(rows);
      List<ColumnDescriptor> leaves = schema.getColumns();
      for (int i = 0; i < chunks.size(); i++) {
        chunks.get(i).writeTo(writer, leaves.get(i));
      }
      writer.endBlock();
    }
    Map<String, String> metadata = new HashMap<>(METADATA);
    metadata.putAll(footer);
    if (!Vector.holdsAll(columns)) {
      // Parquet has no types for Spark's intervals and users' types.
      metadata.put("org.apache.spark.sql.parquet.row.metadata", Schemas.bare(columns).json());
    }
    writer.end(metadata);
  }
}
