package io.tablewright.load;

import com.google.auto.value.AutoValue;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A file of a landing folder, as it was when it was listed. */
@AutoValue
abstract class LandedFile {
  /** The kind that the user gave its source, such as {@code files:}, or else empty. */
  abstract String kind();

  abstract Path path();

  /** Its path as the record and messages have it. */
  abstract String name();

  abstract long length();

  abstract long modified();

  /** Its path within its source, whose folders may give values to columns. */
  abstract String relative();

  static LandedFile of(String kind, FileStatus file, String relative) {
    return new AutoValue_LandedFile(
        kind,
        file.getPath(),
        Storage.display(file.getPath()),
        file.getLen(),
        file.getModificationTime(),
        relative);
  }

  /** Sorts as people count, so that day2 comes before day10. */
  final String order() {
    return Pattern.compile("\\d+")
        .matcher(name())
        .replaceAll(number -> StringUtils.leftPad(number.group(), 20, '0'));
  }

  final boolean isUnchanged(Storage storage) throws IOException {
    // Object stores list times more finely than they report them.
    long tolerance = storage.hasRealFolders(path()) ? 0 : 999;
    return storage
        .status(path())
        .filter(
            now ->
                now.getLen() == length()
                    && Math.abs(now.getModificationTime() - modified()) <= tolerance)
        .isPresent();
  }
}
