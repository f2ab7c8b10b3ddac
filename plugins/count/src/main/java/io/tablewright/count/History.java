package io.tablewright.count;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.MergeableTable;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.api.task.Rows;
import io.tablewright.support.batch.RowData;
import io.tablewright.support.batch.Select;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * The table of past counts. It holds each version once ({@code kind} is "version") and each table's
 * latest state once a day ("daily").
 */
final class History {
  static final int FORMAT_VERSION = 2;

  static final StructType SCHEMA =
      CountRows.SCHEMA
          .add("modified_at", DataTypes.TimestampType)
          .add("kind", DataTypes.StringType)
          .add("reference", DataTypes.StringType)
          .add("counted_at", DataTypes.TimestampType)
          .add("format_version", DataTypes.IntegerType);

  /** Format 1 lacks these. They read as NULL, and the next count adds them to the table. */
  private static final Set<String> SINCE_FORMAT_2 =
      Set.of("file_count", "size_bytes", "modified_at");

  private final String reference;
  private final Context context;

  History(String reference, Context context) {
    this.reference = reference;
    this.context = context;
  }

  /** All that is stored. The table must exist. */
  HistoryRows rows() throws IOException {
    return rows(context.tables().get(reference, Options.NONE));
  }

  /** By the tables' references. A history that does not exist yet has none. */
  Map<String, ResumePoint> bookmarks() throws IOException {
    Optional<Table> table = context.tables().find(reference, Options.NONE);
    if (table.isEmpty()) {
      return Map.of();
    }
    table.get().as(MergeableTable.class, "a history, which is a Delta table");
    return TableHistory.bookmarks(rows(table.get()));
  }

  void store(List<TableCounts> tables, Instant now, LocalDate today) throws IOException {
    List<Row> rows = new ArrayList<>();
    for (TableCounts table : tables) {
      rows.add(row("daily", table.name(), table.latest(), now, today));
      for (Count count : table.counts()) {
        if (count.version() != null && count.tableId() != null) {
          rows.add(row("version", table.name(), count, now, today));
        }
      }
    }
    Rows fresh = Rows.of(SCHEMA, rows);
    if (context.tables().find(reference, Options.NONE).isPresent() || !create(fresh)) {
      context
          .tables()
          .get(reference, Options.NONE)
          .as(MergeableTable.class, "a history")
          .merge(SCHEMA, new HistoryMerge(rows, context.engine())::changes);
    }
  }

  /** Returns false if another run was first. */
  private boolean create(Rows rows) throws IOException {
    try (Staged staged =
        context
            .tables()
            .stageNew(reference, "delta", new RowData(rows, context.engine()), Options.NONE)) {
      Outcome outcome = staged.commit();
      if (outcome.kind() == Outcome.Kind.REFUSED) {
        return false;
      }
      outcome.orThrow(reference);
      return true;
    }
  }

  private HistoryRows rows(Table table) throws IOException {
    Data data = table.as(ReadableTable.class, "read").read();
    StructType stored = Schemas.bare(data.schema());
    StructType required =
        Schemas.filter(
            SCHEMA,
            column ->
                !SINCE_FORMAT_2.contains(column.name())
                    || ColumnNames.indexOf(stored, column.name()) >= 0);
    if (!List.of(stored.fields()).containsAll(List.of(Schemas.bare(required).fields()))) {
      throw TablewrightException.invalid(
          reference,
          "it is not a table of counts",
          "Name one that count --history made, or a new one");
    }
    return new HistoryRows(
        reference, Select.byName(context.engine(), data, SCHEMA), context.engine());
  }

  private static Row row(String kind, TableName name, Count count, Instant now, LocalDate today) {
    return RowFactory.create(
        Stream.concat(
                Stream.of(CountRows.values(name, count, today)),
                Stream.of(count.modifiedAt(), kind, name.reference(), now, FORMAT_VERSION))
            .toArray());
  }
}
