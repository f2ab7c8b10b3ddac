package io.tablewright.hive;

import static org.apache.spark.sql.functions.col;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.TableName;
import io.tablewright.support.ColumnDefaults;
import io.tablewright.support.batch.RowChecksum;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.parquet.ParquetFooter;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Writes rows as a catalog table's own files, and refuses what would not read back the same. */
final class HiveFiles {
  private static final Set<String> SPARK_FORMATS = Set.of("parquet", "orc", "csv", "json");

  private final TableName name;
  private final CatalogEntry table;
  private final StructType declared;
  private final StructType schema;

  private final Engine engine;

  HiveFiles(TableName name, CatalogEntry table, StructType declared, Context context) {
    this.name = name;
    this.table = table;
    this.declared = declared;
    this.schema = ColumnDefaults.without(declared);

    this.engine = context.engine();
  }

  /** Why a table cannot be written correctly, if that is so. */
  static Optional<String> obstacle(CatalogEntry table) {
    if (table.isBucketed()) {
      return Optional.of("it is bucketed, and queries would trust buckets that new files lack");
    }
    if (table.isPartitioned() && !table.registersPartitions()) {
      return Optional.of("the metastore does not track its partitions; MSCK REPAIR TABLE makes it");
    }
    boolean isKnown =
        (table.hasSerde() && table.layout().inputFormat().endsWith(".TextInputFormat"))
            ? table.setting("textinputformat.record.delimiter", "\n").equals("\n")
            : SPARK_FORMATS.contains(table.format());
    return isKnown
        ? Optional.empty()
        : Optional.of(
            "it is stored as " + table.format() + ", not as lines of text, Parquet or ORC");
  }

  /**
   * Writes the rows to {@code folder}, and counts them.
   *
   * @param intake where they are kept as Parquet first, so that the source is read only once
   */
  long write(Data data, Path intake, Path folder, Options options) throws IOException {
    if (isParquet()) {
      return ParquetOutput.write(
          data,
          folder,
          engine,
          ParquetOutput.partitionedBy(
              ParquetOutput.keepingInt96(withCodec(options)), table.partitionColumns()));
    }
    long rows = ParquetOutput.write(data, intake, engine, Options.NONE);
    FileTree.makeFolder(engine.storage(), folder);
    SparkSession spark = Sessions.copyOf(engine.spark());
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    spark.conf().set("spark.sql.files.ignoreCorruptFiles", false);
    // Spark's own reader, as only that tells in which file and row a value lies.
    Dataset<Row> source =
        spark.read().schema(Schemas.bare(schema)).parquet(SqlQuoting.literalPath(intake));
    if (SPARK_FORMATS.contains(table.format())) {
      writeWithSpark(source, folder);
    } else {
      writeLines(source, intake, folder);
    }
    return rows;
  }

  /** What was written. Other formats than Parquet were shown to read back as their intake. */
  Data read(Path intake, Path folder) throws IOException {
    return ParquetData.in(engine, isParquet() ? folder : intake, schema);
  }

  private boolean isParquet() {
    return table.format().equals("parquet");
  }

  private Options withCodec(Options options) {
    String codec =
        table
            .setting("parquet.compression", table.setting("compression", ""))
            .toLowerCase(Locale.ROOT);
    return options.has(ParquetOutput.COMPRESSION) || !codec.matches("gzip|zstd|none|uncompressed")
        ? options
        : options.with(ParquetOutput.COMPRESSION, codec.replace("uncompressed", "none"));
  }

  private void writeWithSpark(Dataset<Row> source, Path folder) throws IOException {
    Map<String, String> options =
        new HashMap<>(table.hasSerde() ? Map.of() : table.layout().options());
    options.remove("path");
    if (table.format().equals("orc")) {
      // Spark 4 would choose a codec that older Hives lack.
      options.putIfAbsent("compression", table.setting("orc.compress", "zlib"));
    }
    if (table.format().equals("json") && ColumnDefaults.affectReading(declared)) {
      // A field that is left out would be read as its default.
      options.keySet().removeIf("ignoreNullFields"::equalsIgnoreCase);
      options.put("ignoreNullFields", "false");
    }
    source
        .write()
        .format(table.format())
        .mode(SaveMode.Append)
        .option("ignoreLeadingWhiteSpace", false)
        .option("ignoreTrailingWhiteSpace", false)
        .options(options)
        .partitionBy(table.partitionColumns().toArray(new String[0]))
        .save(folder.toString());
    Dataset<Row> scan =
        source
            .sparkSession()
            .read()
            .format(table.format())
            .options(options)
            .schema(ColumnDefaults.bare(declared))
            .load(SqlQuoting.literalPath(folder));
    Dataset<Row> back = ColumnDefaults.applied(scan, engine).select(Schemas.columns(schema));
    if (RowChecksum.of(engine, Data.of(back)) != RowChecksum.of(engine, Data.of(source))) {
      throw refuse(firstLoss(source, back));
    }
  }

  private String firstLoss(Dataset<Row> source, Dataset<Row> back) {
    for (StructField field : schema.fields()) {
      Column value =
          col(SqlQuoting.identifier(field.name())).cast(DataTypes.StringType).as("value");
      List<Row> lost = source.select(value).exceptAll(back.select(value)).takeAsList(1);
      if (!lost.isEmpty()) {
        String row = source.where(value.eqNullSafe(lost.get(0).get(0))).toJSON().first();
        return "the row "
            + row
            + ", column "
            + field.name()
            + ": it would not be read back the same";
      }
    }
    return "the rows would not be read back the same";
  }

  private void writeLines(Dataset<Row> source, Path intake, Path folder) throws IOException {
    StructType columns = new StructType();
    List<Column> selected = new ArrayList<>();
    for (StructField field : schema.fields()) {
      Column column = col(SqlQuoting.identifier(field.name()));
      if (table.partitionColumns().contains(field.name())) {
        selected.add(column.cast(DataTypes.StringType));
      } else {
        columns = columns.add(field.name(), field.dataType());
        selected.add(column);
      }
    }
    TextWriter writer = new TextWriter(table, columns, folder, engine);
    selected.add(col("_metadata.file_name"));
    selected.add(col("_metadata.row_index"));
    List<TextWriter.Written> tasks =
        source.select(selected.toArray(new Column[0])).javaRDD().mapPartitions(writer).collect();
    Storage storage = engine.storage();
    // A cluster may have run a task twice, and only one attempt's files count.
    Map<String, FileStatus> strays = FileTree.visible(storage, folder);
    NavigableMap<Long, String> losses = new TreeMap<>();
    for (TextWriter.Written task : tasks) {
      task.files.forEach(strays::remove);
      if (task.loss != null) {
        losses.put(rowsBefore(intake, task.lostFile) + task.lostRow + 1, task.loss);
      }
    }
    if (!losses.isEmpty()) {
      throw refuse("row " + losses.firstKey() + ", " + losses.firstEntry().getValue());
    }
    for (FileStatus stray : strays.values()) {
      FileTree.delete(storage, stray.getPath());
    }
  }

  /** The intake's files are named in the order of the source's rows. */
  private long rowsBefore(Path intake, String file) throws IOException {
    Storage storage = engine.storage();
    return ParquetFooter.rows(storage, FileTree.visible(storage, intake).headMap(file).values());
  }

  private TablewrightException refuse(String loss) {
    return TablewrightException.refused(
        name, "it cannot hold " + loss, "Mend the value, or store the table as Parquet");
  }
}
