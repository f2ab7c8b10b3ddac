package io.tablewright.support;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.task.Destination;
import io.tablewright.support.text.RejectCounter;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** Where the rejects of a run go. They replace those of an earlier run, and nothing else. */
@FunctionalInterface
public interface RejectStore {
  Option<String> OPTION =
      Option.text(
              "rejects",
              "PATH",
              "Where to store every reject: a .csv file, or else a Parquet folder.")
          .table()
          .written();

  void write(Data rejects) throws IOException;

  /** Looks at the place before long work is done. */
  static RejectStore open(String reference, Context context) throws IOException {
    if (reference.toLowerCase(Locale.ROOT).endsWith(".csv")) {
      return RejectsCsv.open(reference, context.engine());
    }
    Options overwrite =
        Options.NONE.with(Destination.TO, reference).with(Destination.MODE, "overwrite");
    Destination destination = Destination.open(context, overwrite);
    Optional<Table> existing = destination.existing().filter(ReadableTable.class::isInstance);
    if (existing.isPresent()) {
      StructType columns = ((ReadableTable) existing.get()).read().schema();
      if (!Arrays.equals(columns.fieldNames(), RejectCounter.REJECTS.fieldNames())) {
        throw taken(reference);
      }
    }
    return destination::write;
  }

  static TablewrightException taken(String reference) {
    return TablewrightException.invalid(
        reference,
        "it exists, and holds something other than rejects",
        "Give --rejects another path");
  }
}
