package io.tablewright.support.batch;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.Schemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.read.SupportsPushDownFilters;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/** Hands splits to Spark, as a columnar data source. Spark makes the instances. */
public final class BatchSource implements TableProvider {
  private static final String KEY = "scan";

  /** Spark passes only text to a source, so the rows wait here while they are being loaded. */
  private static final Map<String, Table> LOADING = new ConcurrentHashMap<>();

  /** The Dataset of rows that have a scan of any of their columns, with a partition per split. */
  public static Dataset<Row> dataset(Engine engine, Data data) throws IOException {
    String key = UUID.randomUUID().toString();
    // Another writer may have broken a table's "not null", and Spark would read those NULLs as 0.
    StructType schema =
        Schemas.map(
            data.schema(),
            field -> new StructField(field.name(), field.dataType(), true, field.metadata()));
    LOADING.put(key, table(data, schema, engine.storage()));
    try {
      return engine
          .spark("a step that takes a Dataset")
          .read()
          .format(BatchSource.class.getName())
          .option(KEY, key)
          .load();
    } finally {
      LOADING.remove(key);
    }
  }

  @Override
  @SuppressWarnings("deprecation") // Spark 3.5 still requires a table's schema().
  public StructType inferSchema(CaseInsensitiveStringMap options) {
    return requireNonNull(LOADING.get(options.get(KEY))).schema();
  }

  @Override
  public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> options) {
    return requireNonNull(LOADING.get(options.get(KEY)));
  }

  private static Table table(Data data, StructType schema, Storage storage) {
    return new SupportsRead() {
      @Override
      public String name() {
        return "batches";
      }

      @Override
      @SuppressWarnings("deprecation") // Spark 3.5 still requires it.
      public StructType schema() {
        return schema;
      }

      @Override
      public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_READ);
      }

      @Override
      public ScanBuilder newScanBuilder(CaseInsensitiveStringMap ignored) {
        return new Builder(data, schema, storage);
      }
    };
  }

  /** Only the columns and the partitions that a query uses are read. */
  private static final class Builder
      implements SupportsPushDownRequiredColumns, SupportsPushDownFilters {
    private Data data;
    private final Storage storage;
    private StructType columns;

    Builder(Data data, StructType columns, Storage storage) {
      this.data = data;
      this.columns = columns;
      this.storage = storage;
    }

    @Override
    public void pruneColumns(StructType required) {
      columns = required;
    }

    /** Spark still applies them all, as they only spare files here. */
    @Override
    public Filter[] pushFilters(Filter[] filters) {
      try {
        for (Filter filter : filters) {
          data = Condition.prune(data, filter);
        }
        return filters;
      } catch (IOException unplanned) {
        throw new UncheckedIOException(unplanned);
      }
    }

    @Override
    public Filter[] pushedFilters() {
      return new Filter[0];
    }

    @Override
    public BatchScan build() {
      try {
        return new BatchScan(columns, data.scan(columns).orElseThrow().splits(), storage);
      } catch (IOException unplanned) {
        throw new UncheckedIOException(unplanned);
      }
    }
  }
}
