package io.tablewright.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.conform.SourceReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Declares the files connector. */
final class FilesConnectorFactory implements ConnectorFactory {
  static final Option<Charset> ENCODING =
      Option.of(
              "encoding",
              "NAME",
              "The encoding of CSV files without a byte-order mark, such as GBK.",
              FilesConnectorFactory::parseEncoding)
          .withDefault("UTF-8");
  static final Option<String> DELIMITER =
      Option.of(
          "delimiter",
          "TEXT",
          "What separates fields, such as || or \\001. Comma, semicolon, tab and pipe are found without it.",
          FilesConnectorFactory::parseDelimiter);

  static final Option<String> QUOTE =
      Option.of(
          "quote",
          "CHARACTER|none",
          "What encloses a field, if not the double quote.",
          text -> text.equalsIgnoreCase("none") ? "" : oneCharacter(text));

  static final Option<String> ESCAPE =
      Option.of(
          "escape",
          "CHARACTER",
          "What makes the next character part of a field, as the backslash does in a MySQL dump.",
          FilesConnectorFactory::oneCharacter);

  static final Option<List<Long>> HEADER_ROW =
      Option.of(
          "header-row",
          "N[-M]",
          "The line or row that names the columns, from 1, or the first and last of several.",
          FilesConnectorFactory::parseRows);

  static final Option<Boolean> NO_HEADER =
      Option.flag("no-header", "No row names the columns: they are in the schema's order.");

  static final Option<String> SHEET =
      Option.text(
          "sheet", "NAME", "The sheet of a workbook, by name or by number from 1, or * for all.");

  static final Option<Integer> SKIP_FOOTER =
      Option.integer("skip-footer", 0, "How many lines at the end of each file are no rows.");

  static final Option<Boolean> KEEP_EMPTY_ROWS =
      Option.flag("keep-empty-rows", "Read an empty row as a row of NULLs.");

  static final Option<Boolean> KEEP_TOTALS =
      Option.flag("keep-totals", "Read a row of totals as a row.");

  static final Option<Boolean> PAD_SHORT_ROWS =
      Option.flag("pad-short-rows", "Take the fields that a row lacks at its end for NULL.");

  static final Option<Boolean> VERBATIM =
      Option.flag(
          "verbatim",
          "Guess nothing: the first line is the header, and each later one a row as it stands.");

  /** Those that bear on no workbook. */
  static final List<Option<?>> OF_TEXT =
      List.of(ENCODING, DELIMITER, QUOTE, ESCAPE, PAD_SHORT_ROWS);

  private static final Map<String, String> DELIMITERS =
      Map.of("comma", ",", "semicolon", ";", "tab", "\t", "pipe", "|", "space", " ", "^a", "\001");

  private static final Pattern ESCAPED =
      Pattern.compile("\\\\(?:t|([0-7]{3})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4}))");

  @Override
  public String name() {
    return "files";
  }

  @Override
  public String summary() {
    return "CSV and JSON Lines files, packed or not, and Excel workbooks.";
  }

  @Override
  public List<Option<?>> readOptions() {
    List<Option<?>> options =
        new ArrayList<>(
            List.of(
                ENCODING,
                DELIMITER,
                QUOTE,
                ESCAPE,
                HEADER_ROW,
                NO_HEADER,
                SHEET,
                SKIP_FOOTER,
                KEEP_EMPTY_ROWS,
                KEEP_TOTALS,
                PAD_SHORT_ROWS,
                VERBATIM));
    options.addAll(SourceReader.OPTIONS);
    return options;
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return new FilesConnector(connection, context);
  }

  /** The options for a file that a program wrote: what the user has left open is not guessed. */
  static Options verbatim(Options given) {
    Options all =
        given.with(VERBATIM, "true").with(KEEP_EMPTY_ROWS, "true").with(KEEP_TOTALS, "true");
    for (Map.Entry<Option<?>, String> usual :
        Map.<Option<?>, String>of(HEADER_ROW, "1", DELIMITER, ",", QUOTE, "\"").entrySet()) {
      all = all.has(usual.getKey()) ? all : all.with(usual.getKey(), usual.getValue());
    }
    return all;
  }

  private static Charset parseEncoding(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(
          "expected an encoding such as UTF-8, GBK or windows-1252", unknown);
    }
  }

  private static String parseDelimiter(String text) {
    String delimiter =
        DELIMITERS.getOrDefault(
            text.toLowerCase(Locale.ROOT),
            ESCAPED
                .matcher(text)
                .replaceAll(code -> Matcher.quoteReplacement(Character.toString(codeOf(code)))));
    if (!delimiter.matches("[^\"\\r\\n]+") || delimiter.getBytes(UTF_8).length > Long.BYTES) {
      throw new IllegalArgumentException(
          "expected up to 8 bytes with no quote or line break, such as ; or \\t");
    }
    return delimiter;
  }

  private static int codeOf(MatchResult escaped) {
    String hex = escaped.group(2) != null ? escaped.group(2) : escaped.group(3);
    if (hex != null) {
      return Integer.parseInt(hex, 16);
    }
    return escaped.group(1) == null ? '\t' : Integer.parseInt(escaped.group(1), 8);
  }

  private static String oneCharacter(String text) {
    if (!text.matches("\\p{Punct}")) {
      throw new IllegalArgumentException("expected one punctuation mark of ASCII");
    }
    return text;
  }

  private static List<Long> parseRows(String text) {
    if (!text.matches("[1-9]\\d{0,8}(-[1-9]\\d{0,8})?")) {
      throw new IllegalArgumentException("expected a number of at least 1, or a range such as 1-2");
    }
    long first = Long.parseLong(text.replaceFirst("-.*", ""));
    long last = Long.parseLong(text.replaceFirst(".*-", ""));
    if (last < first || last - first > 9) {
      throw new IllegalArgumentException("expected a range of 1 to 10 rows");
    }
    return List.of(first, last);
  }
}
