package io.tablewright.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A file as the table's record has it: one line, with tabs between the fields. */
@AutoValue
abstract class LoadedFile {
  abstract long length();

  abstract long modified();

  /** The first half of its SHA-256. */
  abstract String digest();

  /** How many of its rows were accepted. */
  abstract long rows();

  abstract String name();

  static LoadedFile of(LandedFile file, String digest, long rows) {
    return new AutoValue_LoadedFile(file.length(), file.modified(), digest, rows, file.name());
  }

  static LoadedFile parse(String line) {
    String[] fields = line.split("\t", 5);
    String name =
        fields[4].contains("%")
            ? URLDecoder.decode(fields[4].replace("+", "%2B"), UTF_8)
            : fields[4];
    return new AutoValue_LoadedFile(
        Long.parseLong(fields[0]),
        Long.parseLong(fields[1]),
        fields[2],
        Long.parseLong(fields[3]),
        name);
  }

  final String line() {
    String escaped = name().replace("%", "%25").replace("\n", "%0A").replace("\r", "%0D");
    return length() + "\t" + modified() + "\t" + digest() + "\t" + rows() + "\t" + escaped;
  }

  final boolean looksLike(LandedFile file) {
    return file.length() == length() && file.modified() == modified();
  }

  /** Whether it is gone from its path, whose folders give columns the same values as the file's. */
  final boolean mayHaveMovedTo(LandedFile file, Map<String, LandedFile> present) {
    LandedFile successor = present.get(name());
    return !name().equals(file.name())
        && (successor == null || !looksLike(successor))
        && partitions(name()).equals(partitions(file.name()));
  }

  private static List<String> partitions(String path) {
    return Stream.of(StringUtils.substringBeforeLast(path, "/").split("/", -1))
        .filter(folder -> folder.contains("="))
        .collect(toList());
  }
}
