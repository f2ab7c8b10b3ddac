package io.tablewright.files.orc;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.support.format.TypedFormat;
import io.tablewright.support.text.TextRules;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** ORC files. */
public final class OrcFormat extends TypedFormat {
  private static final long serialVersionUID = 1;

  public OrcFormat() {
    super(".orc", "ORC");
  }

  @Override
  protected StructType schema(Storage storage, Path file) throws IOException {
    try (OrcFooter footer = new OrcFooter(storage, file)) {
      return footer.schema();
    }
  }

  @Override
  protected BatchReader open(
      Storage storage, Path file, long from, long to, StructType columns, Options options)
      throws IOException {
    return new OrcRows(
        new OrcFooter(storage, file), from, to, columns, options.get(TextRules.ROUND));
  }

  @Override
  protected long rows(Storage storage, Path file) throws IOException {
    try (OrcFooter footer = new OrcFooter(storage, file)) {
      return footer.reader.getNumberOfRows();
    }
  }
}
