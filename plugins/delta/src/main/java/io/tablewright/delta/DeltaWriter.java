package io.tablewright.delta;

import io.delta.exceptions.DeltaConcurrentModificationException;
import io.delta.tables.DeltaTableBuilder;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.delta.log.LogListing;
import io.tablewright.delta.log.NewCommit;
import io.tablewright.delta.log.NewCommit.Operation;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Publishes staged rows through Delta's own writer, which has to write them again. */
final class DeltaWriter {
  private final DeltaWrite write;
  private final Storage storage;
  private final long base;
  private final String mark;

  DeltaWriter(DeltaWrite write, long base, String mark) {
    this.write = write;
    this.storage = write.context.engine().storage();
    this.base = base;
    this.mark = mark;
  }

  /** Returns false if another commit came first. An append goes on top of any that allows it. */
  boolean write(Data staged) throws IOException {
    SparkSession spark = Sessions.copyOf(write.context.engine().spark());
    spark.conf().set("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED");
    spark.conf().set("spark.sql.parquet.int96RebaseModeInWrite", "CORRECTED");
    Dataset<Row> rows = Sessions.bring(staged.dataset(), spark);
    boolean adds = write.base == null || write.operation == Operation.APPEND;
    boolean redefines = !adds && write.redefines();
    String[] partitionColumns = write.definition.partitionColumns().toArray(new String[0]);
    boolean isBare =
        write.base == null
            && !write.definition.isMapped()
            && Stream.of(write.definition.schema().fields()).noneMatch(DeclaredType::hasLimits);
    if (write.base == null && !isBare) {
      // The writer on its own would drop the columns' limits, so they take a commit of their own.
      DeltaTableBuilder table =
          io.delta.tables.DeltaTable.create(spark)
              .location(write.table.toString())
              .addColumns(write.definition.schema())
              .partitionedBy(partitionColumns);
      (write.definition.isMapped() ? table.property("delta.columnMapping.mode", "name") : table)
          .execute();
    }
    DataFrameWriter<Row> writer =
        (adds ? rows : rows.union(tripwire(rows)))
            .write()
            .format("delta")
            .mode(isBare ? SaveMode.ErrorIfExists : adds ? SaveMode.Append : SaveMode.Overwrite)
            .option("partitionOverwriteMode", "static")
            .option("overwriteSchema", redefines)
            .option("mergeSchema", adds && write.base != null && write.redefines())
            .option(
                "compression",
                write.options.get(ParquetOutput.COMPRESSION).name().toLowerCase(Locale.ROOT))
            .options(
                write
                    .transaction
                    .map(id -> Map.of("txnAppId", id, "txnVersion", "0"))
                    .orElse(Map.of()))
            .option("userMetadata", mark);
    try {
      (redefines || isBare ? writer.partitionBy(partitionColumns) : writer)
          .save(write.table.toString());
      return true;
    } catch (Exception failure) {
      // Exception, as Spark throws checked ones without declaring them.
      if (NewCommit.hasLanded(storage, write.table, base, mark)) {
        return true;
      }
      if (failure instanceof DeltaConcurrentModificationException
          || (!adds && LogListing.of(storage, write.table).latest() != base)) {
        return false;
      }
      throw failure;
    }
  }

  /**
   * No rows, but a check that runs inside Delta's transaction. Delta notices the commits made after
   * its transaction began, and this notices those made before.
   */
  private Dataset<Row> tripwire(Dataset<Row> like) {
    Storage shipped = storage;
    Path next = LogListing.commitFile(write.table, base + 1);
    FilterFunction<Long> check =
        any -> {
          if (shipped.status(next).isPresent()) {
            throw new IOException("Another writer made " + next);
          }
          return false;
        };
    return like.sparkSession()
        .range(0, 1, 1, 1)
        .filter(check)
        .select(
            Stream.of(like.schema().fields())
                .map(field -> functions.lit(null).cast(field.dataType()))
                .toArray(Column[]::new));
  }
}
