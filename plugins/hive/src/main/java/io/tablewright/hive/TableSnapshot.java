package io.tablewright.hive;

import static org.apache.spark.sql.functions.col;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.TableName;
import io.tablewright.support.ColumnDefaults;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.parquet.read.ParquetData;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A catalog table, or some of its partitions, at one moment. */
final class TableSnapshot {
  /** The settings of a text table that decide how its lines are read. */
  private static final Pattern READING =
      Pattern.compile(".*\\.delim|.*Char|serialization\\..*|skip\\..*|timestamp\\.formats");

  final CatalogEntry table;

  /** The columns with their defaults, and without. */
  final StructType declared;

  final StructType schema;
  final PartitionScope scope;
  final LiveFolders folders;
  private final Engine engine;

  TableSnapshot(
      TableName name,
      CatalogEntry table,
      List<Map<String, String>> partitions,
      SparkCatalog catalog,
      Engine engine)
      throws IOException {
    this.table = table;
    this.engine = engine;
    declared = CatalogRows.schema(engine, table);
    schema = RequiredColumns.of(table, ColumnDefaults.without(declared));
    scope = new PartitionScope(partitions, table, schema);
    folders = new LiveFolders(name, table, catalog.folders(table), scope, engine.storage());
  }

  /** Whether the Parquet files alone give the rows: no default or padding has to be added. */
  static boolean isPlainParquet(CatalogEntry table, StructType declared) {
    return table.format().equals("parquet")
        && !Schemas.pads(declared)
        && !ColumnDefaults.affectReading(declared);
  }

  Data data(Options options) {
    if (isPlainParquet(table, declared)) {
      return ParquetData.of(engine, folders.files(), schema, options);
    }
    return Data.of(
        table.layout().serde().endsWith(".OpenCSVSerde")
            ? query()
                .select(Stream.of(schema.fields()).map(this::withoutNull).toArray(Column[]::new))
            : query());
  }

  private Column withoutNull(StructField field) {
    Column column = col(SqlQuoting.identifier(field.name()));
    Metadata mark = new MetadataBuilder().putBoolean(Claim.EMPTY_FOR_NULL, true).build();
    return table.partitionColumns().contains(field.name()) ? column : column.as(field.name(), mark);
  }

  long rows() throws IOException {
    return table.format().equals("parquet")
        ? ParquetFooter.rows(engine.storage(), folders.files().values())
        : query().count();
  }

  private Dataset<Row> query() {
    return scope.of(CatalogRows.read(engine, table));
  }

  /** What the columns that a file lacks are read as. */
  String defaults() {
    return ColumnDefaults.describe(declared);
  }

  /** All else that decides which rows the files are read as. */
  String layout() {
    Map<String, String> settings = new TreeMap<>(table.layout().options());
    settings.putAll(table.properties());
    settings.keySet().removeIf(key -> !READING.matcher(key).matches());
    String format = table.isText() ? table.layout().serde() + settings : table.format();
    String partitions = table.isPartitioned() ? " by " + table.partitionColumns() : "";
    return format + " " + Schemas.describe(schema) + partitions;
  }

  /** Changes when the rows may have. */
  String signature() {
    return folders.signature() + layout();
  }
}
