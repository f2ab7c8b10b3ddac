package io.tablewright.files.avro;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.support.format.TypedFormat;
import io.tablewright.support.schema.AvroTypes;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** Avro's container files. */
public final class AvroFormat extends TypedFormat {
  private static final long serialVersionUID = 1;

  public AvroFormat() {
    super(".avro", "Obj\1");
  }

  @Override
  protected StructType schema(Storage storage, Path file) throws IOException {
    try (AvroBlocks blocks = new AvroBlocks(storage, file)) {
      return AvroTypes.columns(Storage.display(file), blocks.getSchema());
    }
  }

  @Override
  protected BatchReader open(
      Storage storage, Path file, long from, long to, StructType columns, Options options)
      throws IOException {
    return new AvroRows(
        new AvroBlocks(storage, file), from, to, columns, options.get(TextRules.ROUND));
  }

  @Override
  protected long rows(Storage storage, Path file) throws IOException {
    try (AvroBlocks blocks = new AvroBlocks(storage, file)) {
      return blocks.count();
    }
  }
}
