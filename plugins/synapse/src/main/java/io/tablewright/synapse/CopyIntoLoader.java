package io.tablewright.synapse;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.jdbc.BatchRows;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Landing;
import io.tablewright.jdbc.Receipt;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.TransformedData;
import io.tablewright.support.parquet.write.ParquetOutput;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes Parquet files to storage, and has the pool read them with COPY INTO. */
final class CopyIntoLoader extends BulkCopyLoader {
  private static final long serialVersionUID = 1;
  private static final Pattern AZURE = Pattern.compile("(?:abfs|wasb)s?://([^@/]+)@([^/]+)(.*)");

  /** The writer keeps the files of failed attempts out, so all rows have this one. */
  private static final long ATTEMPT = 0;

  private final Options settings;

  CopyIntoLoader(Dialect dialect, String storage, Options settings) {
    super(dialect, storage);
    this.settings = settings;
  }

  @Override
  protected Receipt fill(Database database, Landing landing, Data data) throws IOException {
    String copy = statement(landing);
    Engine engine = database.context().engine();
    Path folder =
        new Path(
            engine.storage().path(settings.get(StagingOptions.STAGING)), landing.table().name());
    StructType schema = new StructType();
    for (int i = 0; i < landing.columns().size(); i++) {
      schema = schema.add(Landing.column(i), LandedType.of(landing.columns().get(i)).sparkType());
    }
    StructType landed = schema.add(Landing.ATTEMPT, DataTypes.LongType);
    Data rows =
        new TransformedData<Long>(
            engine, data, landed, (batches, done) -> landed(batches, landing, landed));
    try {
      long written = ParquetOutput.write(rows, folder, engine, Options.NONE);
      database.run(
          landing.subject(),
          session -> {
            // An attempt whose answer was lost may have loaded the rows.
            session.execute("TRUNCATE TABLE " + dialect().quote(landing.table()));
            session.execute(copy);
          });
      return Receipt.of(List.of(ATTEMPT), written);
    } finally {
      engine.storage().fileSystem(folder).delete(folder, true);
    }
  }

  private static BatchReader landed(BatchReader batches, Landing landing, StructType schema) {
    Iterator<@Nullable Object[]> rows = new BatchRows(batches, landing, ATTEMPT);
    return RowData.reader(
        schema,
        Stream.generate(
                () -> rows.hasNext() ? RowFactory.create(LandedType.convert(rows.next())) : null)
            .takeWhile(Objects::nonNull)
            .iterator(),
        batches);
  }

  private String statement(Landing landing) {
    String folder = url(settings) + "/" + landing.table().name() + "/*.parquet";
    String credential =
        settings.get(StagingOptions.STAGING_IDENTITY) == StagingOptions.Identity.WORKSPACE
            ? ", CREDENTIAL = (IDENTITY = 'Managed Identity')"
            : "";
    return "COPY INTO "
        + dialect().quote(landing.table())
        + " FROM '"
        + folder.replace("'", "''")
        + "' WITH (FILE_TYPE = 'PARQUET'"
        + credential
        + ")";
  }

  /** The staging folder, as the pool has to be told it. */
  static String url(Options settings) {
    Matcher azure = AZURE.matcher(settings.get(StagingOptions.STAGING));
    if (!settings.has(StagingOptions.STAGING_URL) && !azure.matches()) {
      throw TablewrightException.invalid(
          "staging " + settings.get(StagingOptions.STAGING),
          "a pool can copy only from Azure storage",
          "Write abfss://CONTAINER@ACCOUNT.dfs.core.windows.net/FOLDER, or set staging-url");
    }
    return settings
        .find(StagingOptions.STAGING_URL)
        .orElseGet(() -> "https://" + azure.group(2) + "/" + azure.group(1) + azure.group(3))
        .replaceFirst("/+\\z", "");
  }
}
