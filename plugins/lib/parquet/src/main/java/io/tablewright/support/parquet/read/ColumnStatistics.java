package io.tablewright.support.parquet.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.support.column.VectorValues;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;

/** What a Parquet footer tells for certain of one column's values. */
public final class ColumnStatistics {
  /** The types whose order is Spark's in every writer's files. Writers differ on NaN. */
  private static final Set<DataType> ORDERED =
      Set.of(
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.StringType);

  private final StoredColumn column;
  private final DataType type;

  /** Of the row groups that may have a value. */
  private final List<Statistics> groups = new ArrayList<>();

  private long nulls;

  private ColumnStatistics(StoredColumn column, DataType type, List<RowGroup> rowGroups) {
    this.column = column;
    this.type = type;
    for (RowGroup group : rowGroups) {
      Statistics statistics =
          Objects.requireNonNullElseGet(
              group.getColumns().get(column.chunk).getMeta_data().getStatistics(), Statistics::new);
      nulls += statistics.getNull_count();
      if (statistics.getNull_count() < group.getNum_rows()) {
        groups.add(statistics);
      }
    }
  }

  /** By name, for those of the columns that the file holds in just that type. */
  public static Map<String, ColumnStatistics> of(
      Engine engine, Path file, FileMetaData footer, List<StructField> columns) {
    return of(new ReadSettings(engine, Options.NONE), file, footer, columns);
  }

  static Map<String, ColumnStatistics> of(
      ReadSettings settings, Path file, FileMetaData footer, List<StructField> columns) {
    FileColumns stored = new FileColumns(file, footer, settings);
    Map<String, ColumnStatistics> all = new LinkedHashMap<>();
    for (StructField field : columns) {
      DataType type = field.dataType();
      stored
          .root
          .child(field)
          .filter(column -> column.kind == StoredColumn.Kind.LEAF)
          .filter(column -> new LeafType(column, stored).isStoredAs(type))
          .ifPresent(
              column ->
                  all.put(
                      field.name(), new ColumnStatistics(column, type, footer.getRow_groups())));
    }
    return all;
  }

  public Optional<Long> nulls() {
    return Optional.of(nulls).filter(sum -> groups.stream().allMatch(Statistics::isSetNull_count));
  }

  /** A value as {@link VectorValues#get} gives it. A long text may have been cut short. */
  public Optional<Object> least() {
    return bounds(Statistics::getMin_value).min(order()).map(this::value);
  }

  /** As {@link #least}. A text that was cut short is still no less than any in the file. */
  public Optional<Object> greatest() {
    return bounds(Statistics::getMax_value).max(order()).map(this::value);
  }

  private Stream<byte[]> bounds(Function<Statistics, byte[]> bound) {
    boolean isKnown =
        (ORDERED.contains(type) || type instanceof DecimalType)
            && column.element.getType() != Type.INT96
            && groups.stream().allMatch(group -> group.isSetMin_value() && group.isSetMax_value());
    return isKnown ? groups.stream().map(bound) : Stream.empty();
  }

  private Comparator<byte[]> order() {
    return type.equals(DataTypes.StringType)
        ? Arrays::compareUnsigned
        : Comparator.comparing(this::number);
  }

  private Object value(byte[] stored) {
    if (type.equals(DataTypes.StringType)) {
      return new String(stored, UTF_8);
    }
    return type instanceof DecimalType
        ? new BigDecimal(number(stored), ((DecimalType) type).scale())
        : VectorValues.number(number(stored).longValue(), type);
  }

  private BigInteger number(byte[] stored) {
    ByteBuffer word = ByteBuffer.wrap(stored).order(ByteOrder.LITTLE_ENDIAN);
    switch (column.element.getType()) {
      case INT32:
        return BigInteger.valueOf(word.getInt());
      case INT64:
        return BigInteger.valueOf(word.getLong());
      default:
        return new BigInteger(stored);
    }
  }
}
