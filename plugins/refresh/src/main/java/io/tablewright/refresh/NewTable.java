package io.tablewright.refresh;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Replacement;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.RowChecksum;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.SourceReader;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** A table that {@code --create} makes. Its rows are judged against an empty one. */
final class NewTable implements RefreshTarget {
  private final String reference;
  private final StructType schema;
  private final Options options;
  private final Context context;

  /** It has the declared columns, or else the source's. */
  NewTable(SourceReader source, Optional<StructType> declared, Options options, Context context)
      throws IOException {
    this.reference = options.get(Replacer.TABLE);
    this.options = options;
    this.context = context;
    this.schema =
        declared.isPresent()
            ? Schemas.map(declared.get(), DeclaredType::binding)
            : Schemas.bare(source.read().schema());
  }

  @Override
  public Data live() {
    return new RowData(Rows.of(schema, List.of()), context.engine());
  }

  @Override
  public Replacement stage(Data rows) throws IOException {
    long checksum = RowChecksum.of(context.engine(), rows);
    return new FirstReplacement(
        context
            .tables()
            .stageNew(reference, "parquet", Select.as(context.engine(), rows, schema), options),
        rows,
        checksum);
  }

  @Override
  public void publish(Replacement rows, CommitReport publication) throws IOException {
    publication.commit(reference, rows);
    publication.result().number("created", 1);
  }

  @Override
  public String unchanged() {
    return reference + " was not created";
  }

  /**
   * A new table cannot be read before its commit. So the checks read the source, which must give
   * the same rows after them as it did before the staging.
   */
  private final class FirstReplacement implements Replacement {
    private final Staged staged;
    private final Data source;
    private final long checksum;

    FirstReplacement(Staged staged, Data source, long checksum) {
      this.staged = staged;
      this.source = source;
      this.checksum = checksum;
    }

    @Override
    public long rows() {
      return staged.rows();
    }

    @Override
    public Data read() {
      return source;
    }

    @Override
    public Outcome commit() throws IOException {
      if (RowChecksum.of(context.engine(), source) != checksum) {
        throw TablewrightException.failed(
            options.get(RefreshTaskFactory.FROM),
            "its rows changed while they were checked, so " + unchanged(),
            "Run again while the source does not change");
      }
      return staged.commit();
    }

    @Override
    public void close() throws IOException {
      staged.close();
    }
  }
}
