package io.tablewright.files;

import static io.tablewright.files.FilesConnectorFactory.DELIMITER;
import static io.tablewright.files.FilesConnectorFactory.ENCODING;
import static io.tablewright.files.FilesConnectorFactory.ESCAPE;
import static io.tablewright.files.FilesConnectorFactory.NO_HEADER;
import static io.tablewright.files.FilesConnectorFactory.QUOTE;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.files.csv.CsvDialect;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.csv.Packing;
import io.tablewright.files.excel.Workbook;
import io.tablewright.files.source.InputFile;
import io.tablewright.support.conform.Renames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Finds what kind a file is, its delimiter or sheets, and its headers, by the names in a schema.
 */
final class HeaderSearch {
  static final Pattern JSON =
      Pattern.compile("(?is).*\\.(json|jsonl|ndjson)(\\.(gz|bz2|zst|zip))?");

  private static final int ZIP = 0x504B0304;
  private static final int OLE2 = 0xD0CF11E0;

  /** With a schema, only so many records of JSON are searched for further keys. */
  private static final int SEARCHED_RECORDS = 1000;

  private final List<String> wanted;
  private final boolean findsAllKeys;
  private final Options options;
  private final Storage storage;

  /** If {@code findsAllKeys}, all of a JSON file is searched for keys that are not wanted. */
  HeaderSearch(List<String> wanted, boolean findsAllKeys, Options options, Storage storage) {
    this.findsAllKeys = findsAllKeys;
    this.wanted = wanted;
    this.options =
        options.get(FilesConnectorFactory.VERBATIM)
            ? FilesConnectorFactory.verbatim(options)
            : options;
    this.storage = storage;
  }

  /**
   * One for each sheet or entry that is read. The content decides, as many a .xls is CSV and many a
   * .csv a workbook.
   */
  List<Header> in(InputFile file) throws IOException {
    int magic = magic(file, storage);
    List<String> entries = magic == ZIP ? entries(file, storage) : List.of();
    if (entries.isEmpty() && (magic == ZIP || magic == OLE2)) {
      return new SheetSearch(
              file, magic == ZIP ? Workbook.Format.XLSX : Workbook.Format.XLS, wanted, options)
          .headers(storage);
    }
    if (magic != ZIP && file.length() > 0 && file.path().getName().matches("(?is).*\\.xls[xm]")) {
      throw Workbook.unreadable(file, new IOException("it is not a zip file"));
    }
    List<Header> headers = new ArrayList<>();
    for (String entry : entries.isEmpty() ? List.of("") : entries) {
      List<CsvSource> dialects =
          CsvSource.dialects(
              file,
              entry.isEmpty() ? Packing.of(magic) : Packing.ZIP,
              entry,
              options.get(ENCODING),
              options.find(DELIMITER),
              delimiter ->
                  CsvDialect.of(
                      delimiter, options.find(QUOTE).orElse("\""), options.find(ESCAPE).orElse("")),
              storage);
      boolean isJson =
          file.isJson() || JSON.matcher(entry.isEmpty() ? file.path().getName() : entry).matches();
      headers.add(isJson ? inJson(dialects.get(0)) : inCsv(dialects));
    }
    return headers;
  }

  static boolean isWorkbook(InputFile file, Storage storage) throws IOException {
    int magic = magic(file, storage);
    return magic == OLE2 || (magic == ZIP && entries(file, storage).isEmpty());
  }

  private static int magic(InputFile file, Storage storage) throws IOException {
    try (InputStream in = file.open(storage)) {
      return ByteBuffer.allocate(Integer.BYTES).put(in.readNBytes(Integer.BYTES)).getInt(0);
    }
  }

  /** The files in an archive. A workbook is a zip too, and has none. */
  private static List<String> entries(InputFile file, Storage storage) throws IOException {
    if (file.path().getName().matches("(?is).*\\.xls[xm]")) {
      return List.of();
    }
    try (ZipFile zip = file.unzip(storage)) {
      List<String> names =
          zip.stream()
              .filter(
                  entry ->
                      !entry.isDirectory()
                          && !entry.getName().matches("(?s)__MACOSX/.*|(.*/)?\\.[^/]*"))
              .map(ZipEntry::getName)
              .sorted()
              .collect(toList());
      if (names.contains("[Content_Types].xml") || names.contains("mimetype")) {
        return List.of();
      }
      Optional<String> other =
          names.stream()
              .filter(
                  name ->
                      !name.matches("(?is).*\\.(csv|tsv|psv|tab|txt|dat|json|jsonl|ndjson)|[^.]*"))
              .findFirst();
      if (other.isPresent() || names.isEmpty()) {
        throw TablewrightException.invalid(
            file,
            "it holds " + other.orElse("nothing") + ", which is no file of text",
            "Unpack it, and name the files to read");
      }
      return names;
    } catch (ZipException damaged) {
      throw TablewrightException.invalid(
              file, "its zip data is damaged or cut short", "Get the file again")
          .causedBy(damaged);
    }
  }

  private Header inCsv(List<CsvSource> dialects) throws IOException {
    Comparator<TopLines> merit =
        Comparator.comparingInt(TopLines::matches)
            .thenComparingInt(TopLines::plausibility)
            .thenComparingDouble(sample -> sample.width() > 1 ? sample.agreement() : 0)
            .thenComparingInt(TopLines::width);
    List<String> stored = new ArrayList<>(wanted);
    if (options.get(NO_HEADER)) {
      dialects
          .get(0)
          .file()
          .partition()
          .keySet()
          .forEach(column -> stored.removeIf(column::equalsIgnoreCase));
    }
    List<TopLines> samples = new ArrayList<>();
    for (CsvSource dialect : dialects) {
      TopLines sample = new TopLines(dialect, dialect.open(storage), stored, options);
      if (sample.isPadded()) {
        sample = new TopLines(dialect.padded(), dialect.padded().open(storage), stored, options);
      }
      samples.add(sample);
      if (stored.size() > 1 && sample.matches() == stored.size()) {
        break;
      }
    }
    TopLines best = Collections.max(samples, merit);
    return best.header(best.source());
  }

  private Header inJson(CsvSource text) throws IOException {
    WantedNames spelling = new WantedNames(wanted, new Renames(options));
    Function<List<String>, List<String>> named =
        keys -> spelling.of(List.of(new Line(0, keys, false)));
    List<String> keys = text.findKeys(storage, SEARCHED_RECORDS);
    if (findsAllKeys || wanted.isEmpty() || spelling.matches(named.apply(keys)) < wanted.size()) {
      keys = text.findKeys(storage, Long.MAX_VALUE);
    }
    // A file without records lacks no column.
    keys = keys.isEmpty() ? wanted : keys;
    List<String> names = new ArrayList<>(named.apply(keys));
    names.replaceAll(name -> name.isEmpty() ? "_" : name);
    return new Header(
        text.asJson(keys), spelling.distinct(names), List.of(), 0, false, List.of(), options);
  }
}
