package io.tablewright.jdbc.postgres;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.tablewright.api.batch.Vector;
import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.RowFetch;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.ValueType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.types.DataType;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** Reads with COPY in its binary form, so that the server prints no number and none is parsed. */
final class CopyFetch implements RowFetch {
  private static final int HEADER_BYTES = 19;
  private static final int DAYS_TO_2000 = 10_957;
  private static final long MICROS_TO_2000 = DAYS_TO_2000 * 86_400_000_000L;

  // A numeric has digits to the base 10,000, and a sign that may also say NaN or infinity.
  private static final int BASE = 10_000;
  private static final int BASE_DIGITS = 4;
  private static final int NEGATIVE = 0x4000;

  private static final Map<ValueType, String> WIRE_TYPES =
      Map.of(ValueType.SHORT, "int2", ValueType.INT, "int4", ValueType.LONG, "int8");

  private final Connection connection;
  private final CopyOut copy;
  private final ValueType[] types;
  private final DataType[] sparkTypes;
  private ByteBuffer row = ByteBuffer.allocate(0);
  private int skipped = HEADER_BYTES;

  CopyFetch(Dialect dialect, Session session, List<SqlColumn> columns, String source)
      throws SQLException {
    this.types = columns.stream().map(SqlColumn::valueType).toArray(ValueType[]::new);
    this.sparkTypes = columns.stream().map(SqlColumn::sparkType).toArray(DataType[]::new);
    String select =
        columns.stream()
            .map(column -> onTheWire(column, dialect.quote(column.name())))
            .collect(joining(", "));
    // The driver's time limit does not reach a COPY, and the whole of one may well take longer.
    session.execute("SET LOCAL lock_timeout = '" + session.timeoutSeconds() + "s'");
    this.connection = session.connection();
    this.copy =
        connection
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyOut("COPY (SELECT " + select + " FROM " + source + ") TO STDOUT (FORMAT binary)");
  }

  /** A cast to text may differ from how the server prints a value, and {@code concat} does not. */
  private static String onTheWire(SqlColumn column, String name) {
    if (column.valueType() == ValueType.TEXT && !column.typeName().matches("text|varchar|bpchar")) {
      return "CASE WHEN num_nulls(" + name + ") = 0 THEN concat(" + name + ") END";
    }
    String type = WIRE_TYPES.get(column.valueType());
    return type == null ? name : name + "::" + type;
  }

  @Override
  public boolean next() throws SQLException {
    row = ByteBuffer.wrap(requireNonNull(copy.readFromCopy()));
    row.position(skipped);
    skipped = 0;
    boolean hasMore = row.getShort() >= 0;
    if (!hasMore && copy.readFromCopy() != null) {
      throw Fault.OTHER.error("the server sent rows after the last");
    }
    return hasMore;
  }

  @Override
  public void add(int column, Vector to) {
    int length = row.getInt();
    if (length < 0) {
      to.addNull();
      return;
    }
    int at = row.position();
    row.position(at + length);
    switch (types[column]) {
      case BOOLEAN:
        to.add(row.get(at));
        break;
      case SHORT:
        to.add(row.getShort(at));
        break;
      case INT:
      case FLOAT:
        to.add(row.getInt(at));
        break;
      case LONG:
      case DOUBLE:
        to.add(row.getLong(at));
        break;
      case DATE:
        to.add(Math.addExact((int) finite(row.getInt(at), Integer.MIN_VALUE), DAYS_TO_2000));
        break;
      case LOCAL_TIMESTAMP:
      case INSTANT:
        to.add(Math.addExact(finite(row.getLong(at), Long.MIN_VALUE), MICROS_TO_2000));
        break;
      case DECIMAL:
        ValueType.DECIMAL.add(numeric(at), sparkTypes[column], to);
        break;
      default:
        to.add(row.array(), at, at + length);
    }
  }

  /** Until a COPY has ended, the driver lets even a rollback wait. */
  @Override
  public void abandon() throws SQLException {
    connection.abort(Runnable::run);
  }

  /** The greatest value stands for infinity too, and overflows by itself. */
  private static long finite(long value, long minusInfinity) {
    if (value == minusInfinity) {
      throw new ArithmeticException("infinite");
    }
    return value;
  }

  private BigDecimal numeric(int at) {
    int digits = Short.toUnsignedInt(row.getShort(at));
    int weight = row.getShort(at + Short.BYTES);
    int sign = row.getShort(at + 2 * Short.BYTES);
    if (sign != 0 && sign != NEGATIVE) {
      throw new ArithmeticException("not a number");
    }
    // The first four digits fit a long, and most numbers have no more.
    int first = Math.min(digits, BASE_DIGITS);
    long start = 0;
    for (int i = 0; i < first; i++) {
      start = start * BASE + row.getShort(at + (4 + i) * Short.BYTES);
    }
    BigDecimal value = BigDecimal.valueOf(start);
    for (int i = first; i < digits; i++) {
      value =
          value
              .multiply(BigDecimal.valueOf(BASE))
              .add(BigDecimal.valueOf(row.getShort(at + (4 + i) * Short.BYTES)));
    }
    return (sign == 0 ? value : value.negate())
        .scaleByPowerOfTen(BASE_DIGITS * (weight + 1 - digits));
  }
}
