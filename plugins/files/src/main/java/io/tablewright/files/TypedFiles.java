package io.tablewright.files;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Tally;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows of some files. Their columns are known at once; they are split when first read. */
final class TypedFiles implements CheckedData {
  private final StructType schema;
  private final List<ColumnLayout> layouts;
  private final StretchGroup.Product product;
  private final Context context;
  private @Nullable StretchData rows;
  private boolean isNoted;

  TypedFiles(
      StructType schema,
      List<ColumnLayout> layouts,
      StretchGroup.Product product,
      Context context) {
    this.schema = schema;
    this.layouts = layouts;
    this.product = product;
    this.context = context;
  }

  @Override
  public StructType schema() {
    return schema;
  }

  @Override
  public Dataset<Row> dataset() throws IOException {
    return rows().dataset();
  }

  @Override
  public Optional<Scan> scan(StructType columns) {
    return Optional.of(
        new Scan() {
          @Override
          public List<Split> splits() throws IOException {
            return TypedFiles.this.rows().scan(columns).orElseThrow().splits();
          }

          @Override
          public List<Split> inOrder() throws IOException {
            List<StretchGroup> uncut =
                List.of(
                    new StretchGroup(
                        schema, layouts.stream().map(Stretch::whole).collect(toList())));
            return new StretchData(schema, uncut, product, context.engine())
                .scan(columns)
                .orElseThrow()
                .splits();
          }
        });
  }

  @Override
  public synchronized Tally tally() throws IOException {
    ReadReport all = new ReadReport();
    rows().accounts().forEach(all::add);
    if (!isNoted) {
      all.notes.forEach(context::say);
      isNoted = true;
    }
    return all.tally().withCurrencies(all.currencies.signs);
  }

  @Override
  public Data rejects() throws IOException {
    return rows().rejects();
  }

  private synchronized StretchData rows() throws IOException {
    if (rows == null) {
      List<StretchGroup> pieces =
          Stretch.plan(layouts, context.engine()).stream()
              .map(splits -> new StretchGroup(schema, splits))
              .collect(toList());
      rows = new StretchData(schema, pieces, product, context.engine());
    }
    return rows;
  }
}
