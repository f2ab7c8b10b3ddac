package io.tablewright.jdbc.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.jdbc.Dialect;
import io.tablewright.jdbc.Landing;
import io.tablewright.jdbc.Loader;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import java.sql.SQLException;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.codec.binary.Hex;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Loads with COPY, as text, which the server parses for a column of any type. */
final class PostgresLoader extends Loader {
  private static final long serialVersionUID = 1;
  private static final int CHARACTERS_PER_WRITE = 1 << 16;

  private static final DateTimeFormatter TEMPORAL =
      new DateTimeFormatterBuilder()
          .appendValue(ChronoField.YEAR_OF_ERA, 4, 9, SignStyle.NORMAL)
          .appendPattern("-MM-dd[ HH:mm:ss.SSSSSS][xx]")
          .appendText(ChronoField.ERA, Map.of(0L, " BC", 1L, ""))
          .toFormatter(Locale.ROOT);

  PostgresLoader(Dialect dialect) {
    super(dialect);
  }

  /** Not worth logging: if a crash empties the table, the count before the commit shows it. */
  @Override
  protected String createStatement(Landing landing) {
    return super.createStatement(landing).replaceFirst("CREATE", "CREATE UNLOGGED");
  }

  @Override
  public String template(SqlColumn column) {
    return column.looseType() == null ? super.template(column) : "NULL::" + column.looseType();
  }

  @Override
  protected String value(SqlColumn column, String landed) {
    return column.strictType() == null ? landed : landed + "::" + column.strictType();
  }

  @Override
  protected Optional<String> loss(SqlColumn column, String landed) {
    if (column.looseType() == null) {
      return Optional.empty();
    }
    String stored = value(column, landed) + "::" + column.looseType();
    // Money is spelled by the server's locale, so only its digits can be compared.
    return Optional.of(
        column.typeName().equals("money")
            ? digits(stored) + " <> " + digits(landed)
            : stored + " <> " + landed);
  }

  private static String digits(String text) {
    return "btrim(regexp_replace(" + text + ", '[^0-9]', '', 'g'), '0')";
  }

  @Override
  protected void send(Session session, Landing landing, Iterator<@Nullable Object[]> rows)
      throws SQLException {
    CopyIn copy =
        session
            .connection()
            .unwrap(PGConnection.class)
            .getCopyAPI()
            .copyIn("COPY " + dialect().quote(landing.table()) + " FROM STDIN");
    StringBuilder text = new StringBuilder();
    while (rows.hasNext()) {
      for (Object value : rows.next()) {
        append(text, value);
        text.append('\t');
      }
      text.setCharAt(text.length() - 1, '\n');
      if (text.length() >= CHARACTERS_PER_WRITE || !rows.hasNext()) {
        byte[] bytes = text.toString().getBytes(UTF_8);
        copy.writeToCopy(bytes, 0, bytes.length);
        text.setLength(0);
      }
    }
    copy.endCopy();
  }

  private static void append(StringBuilder text, @Nullable Object value) {
    if (value == null) {
      text.append("\\N");
    } else if (value instanceof String) {
      appendEscaped(text, (String) value);
    } else if (value instanceof byte[]) {
      text.append("\\\\x").append(Hex.encodeHex((byte[]) value));
    } else if (value instanceof TemporalAccessor && !isPlainYear((TemporalAccessor) value)) {
      TEMPORAL.formatTo((TemporalAccessor) value, text);
    } else {
      text.append(value);
    }
  }

  /** In those, the server reads the ISO text that Java makes, and that is the faster. */
  private static boolean isPlainYear(TemporalAccessor time) {
    int year = time.get(ChronoField.YEAR);
    return year >= 1 && year <= 9999;
  }

  private static void appendEscaped(StringBuilder text, String value) {
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      int special = c > '\\' ? -1 : "\\\t\n\r".indexOf(c);
      if (special < 0) {
        text.append(c);
      } else {
        text.append('\\').append("\\tnr".charAt(special));
      }
    }
  }
}
