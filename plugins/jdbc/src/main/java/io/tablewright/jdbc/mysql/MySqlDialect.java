package io.tablewright.jdbc.mysql;

import static java.util.stream.Collectors.toList;

import io.tablewright.jdbc.Fault;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.StandardDialect;
import io.tablewright.jdbc.ValueType;
import io.tablewright.jdbc.Writing;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * MariaDB and MySQL. Their drivers take a {@code tinyint(1)} for a boolean, a year for a date and a
 * zero date for NULL, and move times into the JVM's zone. So types come from the catalog, and
 * values are selected in a form that no driver interprets.
 */
final class MySqlDialect extends StandardDialect {
  private static final long serialVersionUID = 1;
  private static final int UNSIGNED_LONG_DIGITS = 20;
  private static final Pattern NUMERIC_MEMBER = Pattern.compile("[(,]'(-?\\d+)'(?=[,)])");
  private static final String BYTES =
      "varbinary|.*blob|vector|geom.*|(multi)?(point|linestring|polygon)";

  MySqlDialect(DatabaseMetaData database) throws SQLException {
    super(database);
  }

  /** The values for {@code table_schema = ? AND table_name = ?}. */
  static String[] nameOf(Session session, Relation table) throws SQLException {
    return new String[] {
      Objects.toString(table.schema(), session.connection().getCatalog()), table.name()
    };
  }

  @Override
  public List<SqlColumn> columns(Session session, Relation table) throws SQLException {
    // The catalog leaves out the columns that the login may not read, whereas this fails.
    session.texts("SELECT * FROM " + quote(table) + " WHERE 1 = 0");
    return session.query(
        "SELECT column_name, data_type, column_type,"
            + " COALESCE(character_maximum_length, numeric_precision),"
            + " COALESCE(datetime_precision, numeric_scale, "
            + SqlColumn.UNLIMITED
            + "), is_nullable, extra FROM information_schema.columns"
            + " WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position",
        MySqlDialect::column,
        nameOf(session, table));
  }

  /** The columns as the driver describes them. */
  List<SqlColumn> driversColumns(Session session, Relation table) throws SQLException {
    return super.columns(session, table);
  }

  private static SqlColumn column(ResultSet row) throws SQLException {
    boolean unsigned = row.getString(3).contains("unsigned");
    return describe(row.getString(2), unsigned, row.getLong(4), (int) row.getLong(5))
        .name(row.getString(1))
        .numericMembers(
            row.getString(2).matches("enum|set")
                ? NUMERIC_MEMBER
                    .matcher(row.getString(3))
                    .results()
                    .map(member -> member.group(1))
                    .collect(toList())
                : null)
        .nullable(row.getString(6).equals("YES"))
        .origin(origin(row.getString(7)))
        .build();
  }

  private static SqlColumn.Builder describe(String type, boolean unsigned, long size, int scale) {
    SqlColumn.Builder column = SqlColumn.builder().typeName(type);
    switch (type) {
      case "year":
        return column.jdbcType(Types.SMALLINT);
      case "tinyint":
      case "smallint":
        return column.jdbcType(unsigned ? Types.BIGINT : Types.SMALLINT);
      case "mediumint":
      case "int":
        return column.jdbcType(unsigned ? Types.BIGINT : Types.INTEGER);
      case "bigint":
        return unsigned
            ? column.jdbcType(Types.DECIMAL).precision(UNSIGNED_LONG_DIGITS).scale(0)
            : column.jdbcType(Types.BIGINT);
      case "decimal":
        return column.jdbcType(Types.DECIMAL).precision((int) size).scale(scale);
      case "float":
        return column.jdbcType(Types.REAL).scale(scale);
      case "double":
        return column.jdbcType(Types.DOUBLE).scale(scale);
      case "bit":
        return column.jdbcType(size == 1 ? Types.BOOLEAN : Types.VARBINARY);
      case "date":
        return column.jdbcType(Types.DATE);
      case "datetime":
      case "timestamp":
        return column.jdbcType(Types.TIMESTAMP).scale(scale);
      case "time":
        return column.jdbcType(Types.TIME).scale(scale);
      case "char":
      case "varchar":
        return column.jdbcType(Types.VARCHAR).precision((int) size);
      case "binary":
        return column.jdbcType(Types.BINARY).precision((int) size);
      default:
        return column.jdbcType(type.matches(BYTES) ? Types.VARBINARY : Types.LONGVARCHAR);
    }
  }

  private static SqlColumn.Origin origin(String extra) {
    if (extra.matches(".*(VIRTUAL|STORED) GENERATED.*")) {
      return SqlColumn.Origin.COMPUTED;
    }
    if (extra.contains("auto_increment")) {
      return SqlColumn.Origin.IDENTITY;
    }
    return extra.contains("INVISIBLE") ? SqlColumn.Origin.DEFAULT : SqlColumn.Origin.WRITER;
  }

  @Override
  public String select(SqlColumn column) {
    String name = quote(column.name());
    if (column.jdbcType() == Types.REAL) {
      // The server prints only six digits of a float.
      return name + " + 0e0";
    }
    if (column.jdbcType() == Types.BOOLEAN
        || (column.typeName().equals("year") && !column.asText())) {
      return name + " + 0";
    }
    return column.isTemporal() || column.asText() ? "CAST(" + name + " AS CHAR)" : name;
  }

  @Override
  public @Nullable Object fetch(ResultSet row, int index, ValueType type) throws SQLException {
    if (type != ValueType.DATE && type != ValueType.LOCAL_TIMESTAMP) {
      return super.fetch(row, index, type);
    }
    String text = row.getString(index);
    if (text == null) {
      return null;
    }
    try {
      return type == ValueType.DATE
          ? LocalDate.parse(text)
          : LocalDateTime.parse(text.replace(' ', 'T'));
    } catch (DateTimeParseException noSuchDay) {
      throw Fault.DATA.error("a date is not in the calendar");
    }
  }

  @Override
  public Optional<Writing> writing() {
    return Optional.of(new MySqlWriting(this));
  }
}
