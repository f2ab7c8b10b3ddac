package io.tablewright.files;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.text.SourceReader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Declares the files connector. */
final class FilesConnectorFactory implements ConnectorFactory {
  static final Option<Charset> ENCODING =
      Option.of(
              "encoding",
              "NAME",
              "The encoding of CSV files without a byte-order mark, such as GBK.",
              FilesConnectorFactory::parseEncoding)
          .withDefault("UTF-8");
  static final Option<Character> DELIMITER =
      Option.of(
          "delimiter",
          "CHARACTER",
          "What separates fields. Comma, semicolon, tab and pipe are found without it.",
          FilesConnectorFactory::parseDelimiter);
  static final Option<Integer> HEADER_ROW =
      Option.integer("header-row", 1, "The line or row that names the columns, from 1.");
  static final Option<Boolean> NO_HEADER =
      Option.flag("no-header", "No row names the columns: they are in the schema's order.");
  static final Option<String> SHEET =
      Option.text("sheet", "NAME", "The sheet of a workbook, by name or by number from 1.");

  private static final Map<String, Character> DELIMITERS =
      Map.of("comma", ',', "semicolon", ';', "tab", '\t', "\\t", '\t', "pipe", '|', "space", ' ');

  @Override
  public String name() {
    return "files";
  }

  @Override
  public String summary() {
    return "CSV files, gzipped or not, and Excel workbooks.";
  }

  @Override
  public List<Option<?>> readOptions() {
    List<Option<?>> options =
        new ArrayList<>(List.of(ENCODING, DELIMITER, HEADER_ROW, NO_HEADER, SHEET));
    options.addAll(SourceReader.OPTIONS);
    return options;
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return new FilesConnector(connection, context);
  }

  private static Charset parseEncoding(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException(
          "expected an encoding such as UTF-8, GBK or windows-1252", unknown);
    }
  }

  private static Character parseDelimiter(String text) {
    Character named = DELIMITERS.get(text.toLowerCase(Locale.ROOT));
    if (named == null && !text.matches("[\\p{ASCII}&&[^\"\\r\\n]]")) {
      throw new IllegalArgumentException("expected one ASCII character other than a quote, or tab");
    }
    return named == null ? text.charAt(0) : named;
  }
}
