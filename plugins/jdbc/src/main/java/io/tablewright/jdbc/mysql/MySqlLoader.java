package io.tablewright.jdbc.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.SqlColumn;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.Temporal;
import java.util.Map;

/** Loads into MariaDB and MySQL, and refuses the values that even their strict mode changes. */
final class MySqlLoader extends Loader {
  private static final long serialVersionUID = 1;
  private static final Map<String, Integer> TEXT_BYTES =
      Map.of("tinytext", 0xFF, "text", 0xFFFF, "mediumtext", 0xFF_FFFF);

  MySqlLoader(Dialect dialect) {
    super(dialect);
  }

  /** Times go as text, from which no driver drops digits, and floats with all of theirs. */
  @Override
  protected Object parameter(SqlColumn column, Object value) throws SQLException {
    if (isChanged(column, value)) {
      throw unfit(column, value);
    }
    if (value instanceof LocalDateTime) {
      return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format((LocalDateTime) value);
    }
    if (value instanceof Float) {
      return ((Float) value).doubleValue();
    }
    return value instanceof Temporal ? value.toString() : value;
  }

  private static boolean isChanged(SqlColumn column, Object value) {
    if (column.typeName().equals("year")) {
      // The server adds a century to anything shorter, but for the number 0.
      return value.toString().length() != 4 && !value.equals((short) 0);
    }
    if (value instanceof Float || value instanceof Double) {
      return !Double.isFinite(((Number) value).doubleValue())
          || (column.scale() != SqlColumn.UNLIMITED
              && new BigDecimal(value.toString()).stripTrailingZeros().scale() > column.scale());
    }
    if (value instanceof String && ((String) value).endsWith(" ")) {
      // The server cuts the spaces that do not fit.
      return ((String) value).getBytes(UTF_8).length
          > TEXT_BYTES.getOrDefault(column.typeName(), Integer.MAX_VALUE);
    }
    return column.jdbcType() == Types.BINARY && ((byte[]) value).length != column.precision();
  }
}
