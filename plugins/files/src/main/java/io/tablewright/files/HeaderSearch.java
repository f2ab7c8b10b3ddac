package io.tablewright.files;

import static io.tablewright.files.FilesConnectorFactory.DELIMITER;
import static io.tablewright.files.FilesConnectorFactory.ENCODING;
import static io.tablewright.files.FilesConnectorFactory.SHEET;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.files.csv.CsvSource;
import io.tablewright.files.excel.SheetSource;
import io.tablewright.files.excel.Workbook;
import io.tablewright.files.source.InputFile;
import io.tablewright.support.text.ColumnNames;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what kind a file is, its delimiter or sheet, and its header, by the names in a schema. */
final class HeaderSearch {
  private static final int ZIP = 0x504B0304;
  private static final int OLE2 = 0xD0CF11E0;
  private static final short GZIP = 0x1F8B;

  private final List<String> wanted;
  private final Options options;
  private final Storage storage;

  HeaderSearch(List<String> wanted, Options options, Storage storage) {
    this.wanted = wanted;
    this.options = options;
    this.storage = storage;
  }

  /** The content decides, as many a .xls is CSV and many a .csv a workbook. */
  Header in(InputFile file) throws IOException {
    ByteBuffer magic = magic(file, storage);
    if (isWorkbook(magic)) {
      return inWorkbook(file, magic.getInt(0) == ZIP ? Workbook.Format.XLSX : Workbook.Format.XLS);
    }
    if (file.length() > 0 && file.path().getName().matches("(?is).*\\.xls[xm]")) {
      throw Workbook.unreadable(file, new IOException("it is not a zip file"));
    }
    return inCsv(file, magic.getShort(0) == GZIP);
  }

  static ByteBuffer magic(InputFile file, Storage storage) throws IOException {
    try (InputStream in = file.open(storage)) {
      return ByteBuffer.allocate(Integer.BYTES).put(in.readNBytes(Integer.BYTES));
    }
  }

  static boolean isWorkbook(ByteBuffer magic) {
    return magic.getInt(0) == ZIP || magic.getInt(0) == OLE2;
  }

  private Header inCsv(InputFile file, boolean isGzipped) throws IOException {
    Comparator<Sample> merit =
        Comparator.comparingInt(Sample::matches)
            .thenComparingInt(Sample::plausibility)
            .thenComparingDouble(sample -> sample.width() > 1 ? sample.agreement() : 0)
            .thenComparingInt(Sample::width);
    List<Sample> samples = new ArrayList<>();
    for (CsvSource dialect :
        CsvSource.dialects(
            file, isGzipped, options.get(ENCODING), options.find(DELIMITER), storage)) {
      Sample sample = new Sample(dialect, dialect.open(storage), wanted, options);
      if (sample.isPadded()) {
        sample = new Sample(dialect.padded(), dialect.padded().open(storage), wanted, options);
      }
      samples.add(sample);
      if (wanted.size() > 1 && sample.matches() == wanted.size()) {
        break;
      }
    }
    return Collections.max(samples, merit).header();
  }

  private Header inWorkbook(InputFile file, Workbook.Format format) throws IOException {
    try (Workbook workbook = format.open(file, storage)) {
      List<Sample> samples = new ArrayList<>();
      for (String sheet : candidates(file, workbook.sheets())) {
        samples.add(
            new Sample(SheetSource.of(file, format, sheet), workbook.read(sheet), wanted, options));
      }
      Comparator<Sample> merit =
          Comparator.comparingInt(Sample::matches).thenComparing(sample -> !sample.isEmpty());
      Sample best = Collections.max(samples, merit);
      List<String> equals =
          samples.stream()
              .filter(sample -> merit.compare(sample, best) == 0)
              .flatMap(sample -> sample.source().sheet().stream())
              .collect(toList());
      if (equals.size() > 1 && !best.isEmpty()) {
        String cause =
            wanted.isEmpty() || best.matches() > 0
                ? "several sheets could be meant: "
                : "no header fits in any of its sheets: ";
        throw TablewrightException.invalid(
            file, cause + String.join(", ", equals), "Choose one with --sheet");
      }
      return best.header();
    }
  }

  private List<String> candidates(InputFile file, List<String> sheets) {
    if (sheets.isEmpty()) {
      throw Workbook.unreadable(file, new IOException("it has no worksheet"));
    }
    Optional<String> given = options.find(SHEET);
    if (given.isEmpty()) {
      return sheets;
    }
    String key = ColumnNames.key(given.get());
    return Stream.of(
            sheets.stream().filter(given.get()::equals),
            sheets.stream().filter(sheet -> ColumnNames.key(sheet).equals(key)),
            sheets.stream().filter(sheet -> key.equals(String.valueOf(sheets.indexOf(sheet) + 1))))
        .flatMap(Function.identity())
        .findFirst()
        .map(List::of)
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    file,
                    "it has no sheet " + given.get(),
                    "Give --sheet one of: " + String.join(", ", sheets)));
  }
}
