package io.tablewright.support;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;

import io.tablewright.api.engine.Engine;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * The DEFAULT of a catalog table's columns. Spark keeps it in their metadata, and its readers give
 * it where a file lacks the column. So the files alone do not tell such a table's rows.
 */
public final class ColumnDefaults {
  /** What a file that lacks the column is read as. It is fixed when the column is made. */
  private static final String ON_READ = "EXISTS_DEFAULT";

  /** What an INSERT that leaves out the column stores. */
  private static final String ON_INSERT = "CURRENT_DEFAULT";

  private ColumnDefaults() {}

  /** Whether readers may give a value that is not in the files. */
  public static boolean affectReading(StructType schema) {
    return Stream.of(schema.fields()).anyMatch(field -> field.metadata().contains(ON_READ));
  }

  /** The defaults that readers give, such as {@code (n DEFAULT 42)}. */
  public static String describe(StructType schema) {
    return Stream.of(schema.fields())
        .filter(field -> field.metadata().contains(ON_READ))
        .map(field -> field.name() + " DEFAULT " + field.metadata().getString(ON_READ))
        .collect(joining(", ", "(", ")"));
  }

  /** As {@code Schemas.bare}, but with the defaults that readers give. */
  public static StructType bare(StructType schema) {
    StructType bare = new StructType();
    for (StructField field : schema.fields()) {
      MetadataBuilder kept = new MetadataBuilder();
      if (field.metadata().contains(ON_READ)) {
        kept.putString(ON_READ, field.metadata().getString(ON_READ));
      }
      bare = bare.add(field.name(), field.dataType(), true, kept.build());
    }
    return bare;
  }

  /** The same columns without their defaults. */
  public static StructType without(StructType schema) {
    StructType plain = new StructType();
    for (StructField field : schema.fields()) {
      Metadata rest =
          new MetadataBuilder()
              .withMetadata(field.metadata())
              .remove(ON_READ)
              .remove(ON_INSERT)
              .build();
      plain = plain.add(field.name(), field.dataType(), field.nullable(), rest);
    }
    return plain;
  }

  /**
   * The same rows, whose columns no longer declare a default. A table that is made of them would
   * otherwise inherit it, and Delta refuses that.
   */
  public static Dataset<Row> without(Dataset<Row> rows) {
    StructField[] declared = rows.schema().fields();
    StructField[] plain = without(rows.schema()).fields();
    if (Arrays.equals(declared, plain)) {
      return rows;
    }
    // By position, as a query's columns may share a name.
    String[] places = new String[plain.length];
    Column[] columns = new Column[plain.length];
    for (int i = 0; i < plain.length; i++) {
      places[i] = "c" + i;
      Column value = col(places[i]);
      // The optimizer would drop a mere alias, and bring the metadata back.
      Column computed = plain[i].equals(declared[i]) ? value : coalesce(value, value);
      columns[i] = computed.as(plain[i].name(), plain[i].metadata());
    }
    return rows.toDF(places).select(columns);
  }

  /** The rows of a scan of files, in a session of its own, with the defaults as plain values. */
  public static Dataset<Row> applied(Dataset<Row> scan, Engine engine) {
    boolean isRemote = engine.isCluster() && scan.sparkSession().version().startsWith("3.");
    return without(isRemote && affectReading(scan.schema()) ? withoutCatalog(scan) : scan);
  }

  /**
   * Spark 3 loads the session's catalog in each task to work out a default, and Delta's cannot be
   * loaded there. A default needs none, so the task forgets it before it opens its first file.
   */
  private static Dataset<Row> withoutCatalog(Dataset<Row> scan) {
    SparkSession spark = scan.sparkSession();
    // The rows become objects on the way, and only those of java.time keep every date.
    spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    MapPartitionsFunction<Row, Row> forget =
        rows -> {
          TaskContext.get().getLocalProperties().remove("spark.sql.catalog.spark_catalog");
          return rows;
        };
    Dataset<Row> modern = scan.select(col("*"));
    return modern.mapPartitions(forget, modern.encoder());
  }
}
