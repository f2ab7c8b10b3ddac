package io.tablewright.support;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.DerivedData;
import io.tablewright.support.batch.Projection;
import io.tablewright.support.batch.Scans;
import io.tablewright.support.batch.Select;
import io.tablewright.support.parquet.read.ParquetData;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.nio.file.Files;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Rows that were read once and are kept, so that a task that passes over them several times sees
 * the same ones. One machine keeps them in a temporary folder, and a cluster on its executors.
 */
public final class CachedData extends DerivedData {
  private static final Cleaner CLEANER = Cleaner.create();

  /**
   * So many bytes on disk are worth a garbage collection, which frees the rows that are done with.
   */
  private static final long BYTES_BETWEEN_SWEEPS = 1L << 30;

  private static final AtomicLong UNSWEPT = new AtomicLong();

  private final StructType stored;
  private final Folder folder;

  /**
   * It is deleted when nothing refers to it any more, or else when the JVM ends. As an operator
   * that changes nothing, it lasts for as long as any split does.
   */
  private static final class Folder implements Scans.Wrapper {
    private static final long serialVersionUID = 1;

    final File path = Files.createTempDirectory("tablewright-rows").toFile();

    Folder() throws IOException {
      File files = path;
      Thread atExit = new Thread(() -> FileUtils.deleteQuietly(files));
      Runtime.getRuntime().addShutdownHook(atExit);
      CLEANER.register(
          this,
          () -> {
            FileUtils.deleteQuietly(files);
            Runtime.getRuntime().removeShutdownHook(atExit);
          });
    }

    @Override
    public BatchReader wrap(int split, BatchReader rows) {
      return rows;
    }
  }

  private CachedData(Engine engine, Data files, StructType schema, Folder folder)
      throws IOException {
    super(engine, files, schema);
    this.stored = files.schema();
    this.folder = folder;
  }

  public static Data of(Engine engine, Data source) throws IOException {
    StructType schema = source.schema();
    // By position, as a name may hold anything, or differ from another in letter case alone.
    StructType stored = new StructType();
    for (StructField field : schema.fields()) {
      stored = stored.add("c" + stored.size(), field.dataType());
    }
    Data rows = Select.as(engine, source, stored);
    if (engine.isCluster()) {
      return Select.as(engine, Data.of(rows.dataset().localCheckpoint()), schema);
    }
    if (UNSWEPT.get() > BYTES_BETWEEN_SWEEPS) {
      UNSWEPT.set(0);
      System.gc();
    }
    Folder folder = new Folder();
    Path path = new Path(folder.path.toURI());
    ParquetOutput.write(rows, path, engine, Options.NONE);
    UNSWEPT.addAndGet(FileUtils.sizeOfDirectory(folder.path));
    return new CachedData(engine, ParquetData.in(engine, path, stored), schema, folder);
  }

  @Override
  protected StructType needs(StructType columns) {
    return Projection.fields(stored, Projection.positions(columns, schema()));
  }

  @Override
  protected Scans.Wrapper operator(StructType columns) {
    return folder;
  }
}
