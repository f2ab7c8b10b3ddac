package io.tablewright.files;

import static io.tablewright.files.FilesConnectorFactory.SHEET;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.files.excel.SheetSource;
import io.tablewright.files.excel.Workbook;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.column.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses the sheets of a workbook that are read. A hidden one counts only if no other fits. */
final class SheetSearch {
  private static final String ALL = "*";

  private final InputFile file;
  private final Workbook.Format format;
  private final List<String> wanted;
  private final Options options;

  SheetSearch(InputFile file, Workbook.Format format, List<String> wanted, Options options) {
    this.file = file;
    this.format = format;
    this.wanted = wanted;
    this.options = options;
  }

  List<Header> headers(Storage storage) throws IOException {
    try (Workbook workbook = format.open(file, storage)) {
      Options reading = workbook.isExtract() ? FilesConnectorFactory.verbatim(options) : options;
      List<TopLines> samples = new ArrayList<>();
      for (String sheet : candidates(workbook.sheets())) {
        samples.add(
            new TopLines(
                SheetSource.of(file, format, sheet), workbook.read(sheet), wanted, reading));
      }
      List<TopLines> visible =
          samples.stream()
              .filter(sample -> !sample.isEmpty() && !workbook.isHidden(name(sample)))
              .collect(toList());
      boolean isAll = options.find(SHEET).equals(Optional.of(ALL)) && !visible.isEmpty();
      List<Header> headers = new ArrayList<>();
      TopLines headed = null;
      for (TopLines sample : isAll ? visible : List.of(best(samples, visible))) {
        RecordSource sheet = ((SheetSource) sample.source()).completed(workbook);
        boolean continues = headed != null && sample.continues(headed);
        headed = continues ? requireNonNull(headed) : sample;
        headers.add(continues ? headed.headerOf(sample, sheet) : headed.header(sheet));
      }
      Set<String> read =
          headers.stream().map(header -> header.source().sheet().orElseThrow()).collect(toSet());
      String unread =
          samples.stream()
              .filter(sample -> !sample.isEmpty())
              .map(SheetSearch::name)
              .filter(sheet -> !read.contains(sheet))
              .collect(joining(", "));
      if (!unread.isEmpty()) {
        headers
            .get(0)
            .notes
            .add(
                file
                    + ": read "
                    + String.join(", ", new TreeSet<>(read))
                    + ", and not the sheets "
                    + unread
                    + ". --sheet chooses.");
      }
      return headers;
    }
  }

  private TopLines best(List<TopLines> samples, List<TopLines> visible) {
    Comparator<TopLines> merit =
        Comparator.comparingInt(TopLines::matches)
            .thenComparing(sample -> !sample.isEmpty())
            .thenComparing(visible::contains);
    TopLines best = Collections.max(samples, merit);
    List<String> equals =
        samples.stream()
            .filter(sample -> merit.compare(sample, best) == 0)
            .map(SheetSearch::name)
            .collect(toList());
    if (equals.size() > 1 && !best.isEmpty()) {
      String cause =
          wanted.isEmpty() || best.matches() > 0
              ? "several sheets could be meant: "
              : "no header fits in any of its sheets: ";
      throw TablewrightException.invalid(
          file,
          cause + String.join(", ", equals),
          "Choose one with --sheet, or all with --sheet '*'");
    }
    for (TopLines other : visible) {
      if (!visible.contains(best) && other.matches() > 0) {
        throw TablewrightException.invalid(
            file,
            "its hidden sheet "
                + name(best)
                + " fits the columns better than "
                + name(other)
                + " does",
            "Choose one with --sheet, and --rename a column that has another name");
      }
      if (!other.equals(best) && other.continues(best)) {
        throw TablewrightException.invalid(
            file,
            "the rows of its sheet "
                + name(other)
                + " fit the columns of "
                + name(best)
                + ", and may be the rest of that table",
            "Pass --sheet '*' to read both, or --sheet '" + name(best) + "' for that one alone");
      }
    }
    return best;
  }

  private static String name(TopLines sample) {
    return sample.source().sheet().orElseThrow();
  }

  private List<String> candidates(List<String> sheets) {
    if (sheets.isEmpty()) {
      throw Workbook.unreadable(file, new IOException("it has no worksheet"));
    }
    String given = options.find(SHEET).orElse(ALL);
    if (given.equals(ALL)) {
      return sheets;
    }
    String key = ColumnNames.key(given);
    return Stream.of(
            sheets.stream().filter(given::equals),
            sheets.stream().filter(sheet -> ColumnNames.key(sheet).equals(key)),
            sheets.stream().filter(sheet -> key.equals(String.valueOf(sheets.indexOf(sheet) + 1))))
        .flatMap(Function.identity())
        .findFirst()
        .map(List::of)
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    file,
                    "it has no sheet " + given,
                    "Give --sheet one of: " + String.join(", ", sheets)));
  }
}
