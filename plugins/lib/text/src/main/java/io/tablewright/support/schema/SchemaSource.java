package io.tablewright.support.schema;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;

/** The options that say where a schema comes from, and how to read it. */
public final class SchemaSource {
  /** Room for tens of thousands of columns. */
  static final int MAX_BYTES = 8 << 20;

  static final Option<String> SCHEMA =
      Option.text("schema", "URL|FILE", "The columns and their types, as JSON or SQL.").path();
  static final Option<String> POINTER =
      Option.of(
          "schema-pointer",
          "POINTER",
          "Where in that JSON the schema is, such as /data/columns.",
          text -> matching(text, "(?s)(/.*)?", "a JSON pointer such as /data/columns"));
  static final Option<List<String>> HEADER =
      Option.of(
              "schema-header",
              "'NAME: VALUE'",
              "A header for the schema's URL. Write a secret in it as ${env:NAME}.",
              text -> matching(text, "[\\w-]+:[ -~]*", "NAME: VALUE, in one line of ASCII"))
          .secret()
          .repeated();
  static final Option<String> TOKEN =
      Option.of(
              "schema-token",
              "TOKEN",
              "A bearer token for the schema's URL, as ${env:NAME} or ${file:PATH}.",
              text -> matching(text, "[!-~]+", "a token, without spaces"))
          .secret();
  static final Option<Duration> TIMEOUT =
      Option.duration("schema-timeout", "How long one request for the schema may take.")
          .withDefault("30s");
  static final Option<Integer> RETRIES =
      Option.integer("schema-retries", 0, "How often to ask again after 429, 5xx or no answer.")
          .withDefault("3");
  static final Option<TypeNames> TYPE_NAMES =
      Option.choice(
          "type-names",
          TypeNames.class,
          "Whose float, tinyint, timestamp and decimal are meant. By default Spark's, unless the schema shows another's.");

  public static final List<Option<?>> OPTIONS =
      List.of(SCHEMA, POINTER, HEADER, TOKEN, TIMEOUT, RETRIES, TYPE_NAMES);

  private SchemaSource() {}

  /** Refuses options about a schema where there is none: the columns would all be text. */
  public static void check(Options options) {
    for (Option<?> option : OPTIONS) {
      if (options.has(option) && !options.has(SCHEMA)) {
        throw TablewrightException.invalid(
            "--" + option.name(), "there is no schema", "Pass --schema");
      }
    }
  }

  /** The schema's file, if the options name one and not a URL. */
  public static Optional<String> file(Options options) {
    return options.find(SCHEMA).filter(location -> !isUrl(location));
  }

  /** The schema, if the options name one. */
  public static Optional<StructType> read(Options options, Context context) throws IOException {
    if (!options.has(SCHEMA)) {
      return Optional.empty();
    }
    String location = options.get(SCHEMA);
    boolean isUrl = isUrl(location);
    // A URL's user and query may hold secrets.
    String shown =
        isUrl
            ? location.replaceFirst("(?<=//)[^/]*@", "").replaceFirst("(?s)[?#].*", "")
            : location;
    byte[] json =
        isUrl
            ? new SchemaRequest(location, shown, options, context::say).send()
            : readFile(location, context.engine().storage());
    if (json.length > MAX_BYTES) {
      throw TablewrightException.invalid(
          shown, "it is larger than " + (MAX_BYTES >> 20) + " MB", "Check that it is a schema");
    }
    return Optional.of(
        new SchemaParser(shown, options.find(TYPE_NAMES))
            .read(json, options.find(POINTER).orElse("")));
  }

  private static boolean isUrl(String location) {
    return location.matches("(?is)https?://.*");
  }

  private static byte[] readFile(String name, Storage storage) throws IOException {
    Path path = storage.document(name);
    if (storage.status(path).filter(FileStatus::isFile).isEmpty()) {
      throw TablewrightException.invalid(name, "there is no such file", "Check --schema");
    }
    try (InputStream in = storage.fileSystem(path).open(path)) {
      return in.readNBytes(MAX_BYTES + 1);
    }
  }

  private static String matching(String text, String pattern, String expected) {
    if (!text.matches(pattern)) {
      throw new IllegalArgumentException("expected " + expected);
    }
    return text;
  }
}
