package io.tablewright.check;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Reject;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tally;
import io.tablewright.api.table.Typing;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.support.BoundContract;
import io.tablewright.support.CheckOptions;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.contract.Element;
import io.tablewright.support.schema.SchemaSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Reads one table as the options say, and runs its checks. */
final class TableChecker {
  private final Options options;
  private final Context context;
  private final Optional<BoundContract> contract;
  private final List<SourceReader> readers = new ArrayList<>();
  private Optional<Tally> files = Optional.empty();

  TableChecker(Options options, Context context, Optional<BoundContract> contract) {
    this.options = options;
    this.context = context;
    this.contract = contract;
  }

  /** Takes the contract's object for the table, if there is one. */
  List<CheckResult> check(Table table, Optional<Element> object) throws IOException {
    String reference = table.name().reference();
    Data rows = read(table, object);
    StructType key = CheckSuite.key(rows.schema(), options.get(CheckOptions.KEY));
    List<String> identity =
        key.size() > 0
            ? List.of(key.fieldNames())
            : object.map(Element::primaryKey).orElse(List.of());
    Map<String, Data> views = new HashMap<>(Map.of("staged", rows, "live", rows));
    if (table.name().table().matches("\\w+")) {
      views.put(table.name().table(), rows);
    }
    CheckSuite suite =
        new CheckSuite(
            context.engine(),
            rows,
            identity.isEmpty() ? List.of(rows.schema().apply(0).name()) : identity,
            views);
    if (key.size() > 0) {
      suite.addUnique(key);
      suite.addNotNull(key);
    }
    for (String check : options.get(CheckOptions.CHECK)) {
      suite.addSql(check);
    }
    if (object.isPresent()) {
      contract.orElseThrow().addTo(suite, object.get(), reference);
    }
    List<CheckResult> results = new ArrayList<>(suite.run());
    if (rows instanceof CheckedData) {
      results.add(0, readable(((CheckedData) rows).tally()));
    }
    return results;
  }

  /** Text has no types, so it takes the contract's. Other tables are judged in their own. */
  private Data read(Table table, Optional<Element> object) throws IOException {
    SourceReader reader = new SourceReader(List.of(table), options, context.engine());
    readers.add(reader);
    Optional<StructType> schema = SchemaSource.read(options, context, table.name().reference());
    if (schema.isPresent()) {
      return reader.read(Typing.of(schema.get(), Typing.Match.KEEP_EXTRA));
    }
    return reader.isText() && object.isPresent()
        ? reader.read(Typing.of(contract.orElseThrow().types(object.get()), Typing.Match.SHARED))
        : reader.read();
  }

  private CheckResult readable(Tally tally) {
    files = Optional.of(files.orElse(Tally.EMPTY).skipping(tally.linesSkipped()));
    List<Row> rejects =
        tally.firstRejects().stream()
            .limit(FailingRows.SAMPLES)
            .map(Reject::toRow)
            .collect(toList());
    String detail =
        tally.rowsRejected() == 0
            ? CheckResult.rows(tally.rowsRead()) + " read"
            : "fails for "
                + CheckResult.rows(tally.rowsRejected())
                + ", which the other checks leave out";
    return CheckResult.of("every row can be read", tally.rowsRejected() == 0, detail)
        .measuring(BigDecimal.valueOf(tally.rowsRejected()))
        .showing(Rows.of(Reject.SCHEMA, rejects));
  }

  /** Refuses reading options that no table had a use for, and adds the lines that were skipped. */
  void finish(Result.Builder result) {
    SourceReader.requireEffect(readers, false);
    files.ifPresent(tally -> result.linesSkipped(tally.linesSkipped()));
  }
}
