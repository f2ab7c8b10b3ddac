package io.tablewright.load;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Batches;
import io.tablewright.support.batch.FailingRows;
import io.tablewright.support.batch.FirstRows;
import io.tablewright.support.batch.Select;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.codec.Codec;
import io.tablewright.support.codec.Codecs;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.shuffle.Cursor;
import io.tablewright.support.shuffle.KeyHasher;
import io.tablewright.support.shuffle.PassInput;
import io.tablewright.support.shuffle.RowBatch;
import io.tablewright.support.shuffle.Shuffle;
import io.tablewright.support.shuffle.Side;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/**
 * Which of the new rows are inserted by their key, which replace a stored one, and which neither.
 */
final class Upsert {
  private final Intake intake;
  private final Engine engine;
  private final StructType columns;
  private final StructType key;
  private final Map<Fate, Positions> fates;

  /** Takes the stored rows with the columns of the new ones. */
  Upsert(Intake intake, Data live, Options options, Engine engine) throws IOException {
    this.intake = intake;
    this.engine = engine;
    this.columns = Schemas.bare(intake.columns.stored);
    this.key =
        CheckSuite.key(
            columns, options.get(LoadTaskFactory.KEY).stream().distinct().collect(toList()));
    // A row that only comes again keeps the file and the time that it first came with.
    StructType values =
        FeedColumns.without(FeedColumns.without(columns, key), intake.columns.provenance);
    int latest =
        options
            .find(LoadTaskFactory.LATEST_BY)
            .map(name -> key.size() + latest(values, name))
            .orElse(-1);
    StructType compared = new StructType(ArrayUtils.addAll(key.fields(), values.fields()));
    StructType numbered =
        compared.add(Intake.FILE, DataTypes.IntegerType).add(Positions.COLUMN, DataTypes.LongType);
    List<Codec> codecs = KeyHasher.codecs(key, engine.timeZone());
    Map<PassInput, Batches> inputs = new LinkedHashMap<>();
    inputs.put(
        PassInput.of(Side.LEFT, intake.kept(), numbered),
        Batches.of(engine, intake.kept(), numbered));
    BitSet newKeys = new BitSet();
    if (!FirstRows.isEmpty(engine, live)) {
      inputs.put(PassInput.of(Side.RIGHT, live, compared), Batches.of(engine, live, compared));
      StructType keyColumns = key;
      Batches.of(engine, intake.kept(), key)
          .map(
              "Reading keys",
              engine.cores(),
              (split, rows, storage) -> bits(rows, keyColumns, codecs))
          .forEach(newKeys::or);
    }
    try (Shuffle shuffle = Shuffle.of(engine, inputs, Runtime.getRuntime().maxMemory() / 4)) {
      this.fates =
          shuffle.run(
              new KeyMatch(codecs, KeyHasher.codecs(values, engine.timeZone()), latest, newKeys));
    }
  }

  private static int latest(StructType values, String name) {
    int at = ColumnNames.indexOf(values, name);
    if (at < 0) {
      throw TablewrightException.invalid(
          "--latest-by",
          name + " is no column of the files beside the key",
          "Choose from " + List.of(values.fieldNames()));
    }
    DataType type = values.apply(at).dataType();
    if (!(type instanceof DatetimeType || type instanceof NumericType)
        || Vector.isBytes(type)
        || Codecs.isFloating(type)) {
      throw TablewrightException.invalid(
          "--latest-by",
          name
              + " is "
              + type.simpleString()
              + ", and no date, time or exact number of up to 18 digits",
          "Give the table such a column by --schema, which describe can write");
    }
    return at;
  }

  private static BitSet bits(BatchReader reader, StructType key, List<Codec> codecs)
      throws IOException {
    BitSet bits = new BitSet();
    KeyHasher hasher = new KeyHasher(codecs);
    Cursor<RowBatch> batches = RowBatch.all(reader, key);
    for (RowBatch batch = batches.next(); batch != null; batch = batches.next()) {
      hasher.hash(batch);
      for (int row = 0; row < batch.rows(); row++) {
        bits.set(KeyMatch.bit(hasher.hashes.low(row)));
      }
    }
    return bits;
  }

  long count(Fate... some) {
    return positions(some).size();
  }

  Data rows(Fate... some) throws IOException {
    return positions(some).of(engine, intake.kept(), columns);
  }

  private Positions positions(Fate... some) {
    Positions all = new Positions();
    Stream.of(some).map(fates::get).filter(Objects::nonNull).forEach(all::addAll);
    return all;
  }

  Changes changes() throws IOException {
    Changes.Update update =
        Changes.Update.of(Select.byName(engine, rows(Fate.UPDATED), key), rows(Fate.UPDATED));
    return Changes.of(
        rows(Fate.INSERTED), Optional.of(update).filter(any -> count(Fate.UPDATED) > 0));
  }

  List<CheckResult> checks() throws IOException {
    return List.of(
        forbid("key is not null", Fate.INCOMPLETE, "NULL in the key or in --latest-by"),
        forbid(
            CheckSuite.UNIQUE,
            Fate.CONTESTED,
            "a key that the same file has with other values (--latest-by picks the newest)"),
        forbid(
            "stored key is unique", Fate.AMBIGUOUS, "a key that the table has several rows for"));
  }

  private CheckResult forbid(String check, Fate fate, String fault) throws IOException {
    long rows = count(fate);
    if (rows == 0) {
      return CheckResult.of(check, true, "holds for every row").measuring(BigDecimal.ZERO);
    }
    Data files =
        positions(fate)
            .of(engine, intake.kept(), new StructType().add(Intake.FILE, DataTypes.IntegerType));
    String first =
        intake
            .files
            .get(FirstRows.of(engine, files, 1).values().iterator().next().getInt(0))
            .name();
    return CheckResult.of(
            check, false, CheckResult.rows(rows) + " with " + fault + ", first in " + first)
        .measuring(BigDecimal.valueOf(rows))
        .showing(FirstRows.of(engine, rows(fate), FailingRows.SAMPLES));
  }
}
