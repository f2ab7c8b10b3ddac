package io.tablewright.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.batch.BatchReader;
import io.tablewright.api.batch.Scan;
import io.tablewright.api.batch.Split;
import io.tablewright.api.batch.Vector;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.binary.Hex;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Holds a {@link Data}'s splits to its Dataset. */
final class Scanned {
  private Scanned() {}

  /** Also for a scan of the columns in another order. Data without splits has nothing to differ. */
  static void assertThatItAgrees(Data data, Storage storage) throws IOException {
    List<StructField> fields = new ArrayList<>(List.of(data.schema().fields()));
    fields.removeIf(field -> !Vector.holds(field.dataType()));
    Collections.reverse(fields);
    Optional<Scan> scan = data.scan(DataTypes.createStructType(fields));
    if (scan.isEmpty()) {
      return;
    }
    List<Row> rows = new ArrayList<>();
    for (Split split : scan.get().splits()) {
      try (BatchReader batch = SerializationUtils.clone(split).open(storage)) {
        for (int count = batch.next(); count > 0; count = batch.next()) {
          for (int row = 0; row < count; row++) {
            @Nullable Object[] values = new Object[fields.size()];
            for (int i = 0; i < values.length; i++) {
              values[i] = value(batch.column(i), row, fields.get(i).dataType());
            }
            rows.add(RowFactory.create(values));
          }
        }
      }
    }
    assertThat(rows)
        .as("the rows of the splits")
        .containsExactlyInAnyOrderElementsOf(
            data.dataset()
                .selectExpr(fields.stream().map(Scanned::expression).toArray(String[]::new))
                .collectAsList());
  }

  private static @Nullable Object value(Vector column, int row, DataType type) {
    if (column.isNull(row)) {
      return null;
    }
    long number = column.number(row);
    byte[] bytes =
        column.isOfBytes()
            ? Arrays.copyOfRange(column.bytes(), column.start(row), column.end(row))
            : null;
    if (type instanceof DecimalType) {
      return new BigDecimal(
          bytes == null ? BigInteger.valueOf(number) : new BigInteger(bytes),
          ((DecimalType) type).scale());
    }
    if (type.equals(DataTypes.FloatType) || type.equals(DataTypes.DoubleType)) {
      return Double.toString(
          type.equals(DataTypes.FloatType)
              ? Float.intBitsToFloat((int) number)
              : Double.longBitsToDouble(number));
    }
    return bytes == null ? (Object) number : Hex.encodeHexString(bytes, false);
  }

  /** What Spark makes the same {@link #value} of. */
  private static String expression(StructField field) {
    String column = "`" + field.name().replace("`", "``") + "`";
    switch (field.dataType().typeName()) {
      case "string":
      case "binary":
        return "hex(" + column + ")";
      case "float":
      case "double":
        return "string(double(" + column + "))";
      case "date":
        return "bigint(unix_date(" + column + "))";
      case "timestamp":
        return "unix_micros(" + column + ")";
      case "timestamp_ntz":
        return "timestampdiff(MICROSECOND, TIMESTAMP_NTZ'1970-01-01', " + column + ")";
      default:
        return field.dataType() instanceof DecimalType ? column : "bigint(" + column + ")";
    }
  }
}
