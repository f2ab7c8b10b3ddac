package io.tablewright.files.excel;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** An open workbook. One thread uses it. */
public interface Workbook extends Closeable {
  /** The program that an extract names as its writer. A spreadsheet that saves it names itself. */
  String OWN_APPLICATION = "Tablewright";

  /** Whether it is an extract that nobody has edited, so that nothing in it needs guessing. */
  default boolean isExtract() {
    return false;
  }

  /** The worksheets, in order. */
  List<String> sheets();

  boolean isHidden(String sheet);

  /** The ranges of merged cells, such as {@code A2:A3}. */
  List<String> mergedCells(String sheet) throws IOException;

  /** The rows that the sheet's tables declare to be their totals. */
  Set<Long> totalsRows(String sheet) throws IOException;

  /** Reads a sheet. Closing the reader leaves the workbook open. */
  RecordSource.Reader read(String sheet) throws IOException;

  /** The two kinds of file. */
  enum Format {
    XLSX,
    XLS;

    public Workbook open(InputFile file, Storage storage) throws IOException {
      return this == XLSX ? XlsxWorkbook.open(file, storage) : XlsWorkbook.open(file, storage);
    }
  }

  /** The error for a file that cannot be taken apart. */
  static TablewrightException unreadable(InputFile file, Throwable cause) {
    return TablewrightException.within(cause)
        .orElseGet(
            () ->
                TablewrightException.invalid(
                        file,
                        "it cannot be read as a workbook: " + TablewrightException.describe(cause),
                        "Save it again as .xlsx, without a password")
                    .causedBy(cause));
  }
}
