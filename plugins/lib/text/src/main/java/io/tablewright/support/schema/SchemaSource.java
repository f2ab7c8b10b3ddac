package io.tablewright.support.schema;

import io.tablewright.api.Context;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.http.DocumentOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** The options that say where a schema comes from, and how to read it. */
public final class SchemaSource {
  private static final DocumentOptions DOCUMENT =
      new DocumentOptions("schema", "The columns and their types: JSON, SQL or a data contract.");
  private static final Option<String> POINTER =
      Option.of(
          "schema-pointer",
          "POINTER",
          "Where in that JSON the schema is, such as /data/columns. For a contract, /schema/OBJECT.",
          text -> {
            if (!text.isEmpty() && !text.startsWith("/")) {
              throw new IllegalArgumentException("expected a JSON pointer such as /data/columns");
            }
            return text;
          });
  private static final Option<TypeNames> TYPE_NAMES =
      Option.choice(
          "type-names",
          TypeNames.class,
          "Whose float, tinyint, timestamp and decimal are meant. By default Spark's, unless the schema shows another's.");

  public static final List<Option<?>> OPTIONS = DOCUMENT.with(POINTER, TYPE_NAMES);

  private SchemaSource() {}

  /** Refuses options about a schema where there is none: the columns would all be text. */
  public static void check(Options options) {
    DOCUMENT.check(options, OPTIONS);
  }

  /** The schema's file, if the options name one and not a URL. */
  public static Optional<String> file(Options options) {
    return DOCUMENT.file(options);
  }

  /**
   * The schema, if the options name one.
   *
   * @param table the name of the table that it is for, which picks one of a contract's objects
   */
  public static Optional<StructType> read(Options options, Context context, String table)
      throws IOException {
    if (!DOCUMENT.isNamed(options)) {
      return Optional.empty();
    }
    return Optional.of(
        new SchemaParser(DOCUMENT.shown(options), options.find(TYPE_NAMES), table)
            .read(DOCUMENT.read(options, context), options.find(POINTER).orElse("")));
  }
}
