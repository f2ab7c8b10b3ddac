package io.tablewright.core.cli;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.task.Result;
import io.tablewright.core.output.Format;
import io.tablewright.core.storage.Documents;
import java.io.IOException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;

/** The file that {@code --output} names, which gets a copy of every result. */
final class OutputFile {
  private static final Pattern OTHER_FORMAT =
      Pattern.compile(
          "(?is).*\\.(xls[xmb]?|ods|parquet|parq|pq|orc|avro|arrow|feather|tsv|psv|jsonl|ndjson"
              + "|html?|xml|pdf|docx?|gz|zip|bz2|zst|xz)");

  private final Documents documents;
  private final Path path;
  private final Optional<Format> format;
  private final ZoneId zone;

  OutputFile(String file, Optional<Format> format, Documents documents, ZoneId zone)
      throws IOException {
    if (OTHER_FORMAT.matcher(file).matches()) {
      throw TablewrightException.invalid(
          "--output " + file,
          "a result cannot be written in the format that this ending names",
          "Use .json or .csv");
    }
    this.documents = documents;
    this.path = documents.target(file);
    this.format = format;
    this.zone = zone;
  }

  void write(Result result) {
    try {
      documents.replace(path, out -> fitting(result).print(result, zone, out));
    } catch (IOException failure) {
      throw TablewrightException.failed(
              documents.display(path),
              "the result cannot be written: " + TablewrightException.describe(failure),
              ending(result) + "; check the path of --output")
          .causedBy(failure);
    }
  }

  /** What to tell a user who did not get the result, so that no write is repeated. */
  static String ending(Result result) {
    return result.status() == Status.OK || result.published()
        ? "The work itself is done: if it wrote any, the rows are in place, so do not write them again"
        : "The work itself has ended with exit status " + result.status().exitCode();
  }

  private Format fitting(Result result) {
    String name = path.getName().toLowerCase(Locale.ROOT);
    if (result.text().isPresent()) {
      return format.orElse(Format.TABLE);
    }
    if (name.endsWith(".csv") || name.endsWith(".json")) {
      return name.endsWith(".csv") ? Format.CSV : Format.JSON;
    }
    return format.orElse(Format.JSON);
  }
}
