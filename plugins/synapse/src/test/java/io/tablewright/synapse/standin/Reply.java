package io.tablewright.synapse.standin;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;

/** The tokens of one TDS answer. */
final class Reply {

  static final int MORE = 0x01;
  static final int ERROR = 0x02;
  static final int COUNTED = 0x10;
  static final int CANCELLED = 0x20;
  static final int UPDATE = 0xC5;

  private static final byte[] LATIN1_GENERAL = {0x09, 0x04, (byte) 0xD0, 0x00, 0x34};
  private static final int UNBOUNDED = 0xFFFF;
  private static final int MOST_BYTES = 8000;

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  byte[] bytes() {
    return out.toByteArray();
  }

  Reply loggedIn(String database) {
    token(0xE3, new Reply().number(1, 1).name(database).name(""));
    token(0xE3, new Reply().number(7, 1).number(5, 1).raw(LATIN1_GENERAL).number(0, 1));
    token(0xAD, new Reply().number(1, 1).number(0x04000074, 4).name("stand-in").number(13, 4));
    token(0xE3, new Reply().number(4, 1).name("" + Packets.SIZE).name("" + Packets.SIZE));
    return done(0, 0, 0);
  }

  Reply error(ServerError error) {
    String text = error.getMessage();
    Reply body = new Reply().number(error.number, 4).number(1, 1).number(16, 1);
    body.number(text.length(), 2).raw(text.getBytes(UTF_16LE)).name("").name("").number(1, 4);
    return token(0xAA, body).done(ERROR, 0, 0);
  }

  Reply done(int status, int command, long rows) {
    return number(0xFD, 1).number(status, 2).number(command, 2).number(rows, 8);
  }

  Reply changed(long rows) {
    return done(COUNTED, UPDATE, rows);
  }

  Reply then(Reply next) {
    return raw(next.bytes());
  }

  Reply rows(ResultSet result) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    number(0x81, 1).number(columns.getColumnCount(), 2);
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String label = columns.getColumnLabel(i);
      number(0, 4).number(1, 2).type(columns, i).name(label.length() > 128 ? "" : label);
    }
    long rows = 0;
    for (; result.next(); rows++) {
      number(0xD1, 1);
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        value(result, i);
      }
    }
    return done(COUNTED, 0xC1, rows);
  }

  private Reply type(ResultSetMetaData columns, int i) throws SQLException {
    return switch (columns.getColumnType(i)) {
      case Types.BOOLEAN -> number(0x68, 1).number(1, 1);
      case Types.SMALLINT, Types.INTEGER, Types.BIGINT -> number(0x26, 1).number(8, 1);
      case Types.REAL, Types.FLOAT, Types.DOUBLE -> number(0x6D, 1).number(8, 1);
      case Types.DECIMAL, Types.NUMERIC ->
          number(0x6A, 1).number(17, 1).number(38, 1).number(columns.getScale(i), 1);
      case Types.DATE -> number(0x28, 1);
      case Types.TIMESTAMP -> number(0x2A, 1).number(7, 1);
      case Types.BINARY, Types.VARBINARY -> number(0xA5, 1).number(width(columns, i, 1), 2);
      default -> number(0xE7, 1).number(width(columns, i, 2), 2).raw(LATIN1_GENERAL);
    };
  }

  private static int width(ResultSetMetaData columns, int i, int unit) throws SQLException {
    long bytes = (long) columns.getPrecision(i) * unit;
    return bytes > MOST_BYTES ? UNBOUNDED : (int) bytes;
  }

  private Reply value(ResultSet row, int i) throws SQLException {
    ResultSetMetaData columns = row.getMetaData();
    boolean isNull = row.getObject(i) == null;
    return switch (columns.getColumnType(i)) {
      case Types.BOOLEAN -> isNull ? number(0, 1) : sized(row.getInt(i), 1);
      case Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
          isNull ? number(0, 1) : sized(row.getLong(i), 8);
      case Types.REAL, Types.FLOAT, Types.DOUBLE ->
          isNull ? number(0, 1) : sized(Double.doubleToLongBits(row.getDouble(i)), 8);
      case Types.DECIMAL, Types.NUMERIC ->
          isNull ? number(0, 1) : decimal(row.getBigDecimal(i).setScale(columns.getScale(i)));
      case Types.DATE -> isNull ? number(0, 1) : sized(day(row.getObject(i, LocalDate.class)), 3);
      case Types.TIMESTAMP -> isNull ? number(0, 1) : time(row.getObject(i, LocalDateTime.class));
      case Types.BINARY, Types.VARBINARY -> variable(row.getBytes(i), width(columns, i, 1));
      default ->
          variable(isNull ? null : row.getString(i).getBytes(UTF_16LE), width(columns, i, 2));
    };
  }

  private Reply decimal(BigDecimal value) {
    BigInteger digits = value.unscaledValue().abs();
    number(17, 1).number(value.signum() < 0 ? 0 : 1, 1);
    return number(digits.longValue(), 8).number(digits.shiftRight(64).longValue(), 8);
  }

  private Reply time(LocalDateTime time) {
    return number(8, 1)
        .number(time.toLocalTime().toNanoOfDay() / 100, 5)
        .number(day(time.toLocalDate()), 3);
  }

  private static long day(LocalDate date) {
    return ChronoUnit.DAYS.between(LocalDate.of(1, 1, 1), date);
  }

  private Reply variable(byte[] value, int width) {
    if (value == null) {
      return number(-1, width == UNBOUNDED ? 8 : 2);
    }
    if (width != UNBOUNDED) {
      return number(value.length, 2).raw(value);
    }
    number(value.length, 8);
    return (value.length == 0 ? this : number(value.length, 4).raw(value)).number(0, 4);
  }

  private Reply token(int type, Reply body) {
    return number(type, 1).number(body.out.size(), 2).raw(body.bytes());
  }

  private Reply name(String text) {
    return number(text.length(), 1).raw(text.getBytes(UTF_16LE));
  }

  private Reply sized(long value, int bytes) {
    return number(bytes, 1).number(value, bytes);
  }

  private Reply number(long value, int bytes) {
    for (int i = 0; i < bytes; i++) {
      out.write((int) (value >> (8 * i)));
    }
    return this;
  }

  private Reply raw(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }
}
