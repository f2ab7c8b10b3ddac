package io.tablewright.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.InputFile;
import io.tablewright.files.source.RecordSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.Reader;
import org.jspecify.annotations.Nullable;

/** A CSV file in one dialect, or a stretch of it that starts and ends between records. */
@AutoValue
public abstract class CsvSource implements RecordSource {
  private static final long serialVersionUID = 1;

  private static final List<String> DELIMITERS = List.of(",", ";", "\t", "|", "\001");

  private static final Pattern MARKUP =
      Pattern.compile(
          "(?is)\\s*(<(!doctype|html|table|meta|head|body|style|div|\\?xml)[\\s>]|mime-version:).*");
  private static final Pattern SEP_LINE =
      Pattern.compile("(?i)\"?sep=([\\t -~])\"?\\1*(\\r\\n?|\\n)");
  private static final int PROBE_BYTES = 256;

  /** A smaller packed file is not worth a second thread. */
  private static final int READ_AHEAD_FROM = 1 << 20;

  /** UTF-32LE comes first, as its mark starts with that of UTF-16LE. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /** Encodings in which no byte of a longer character looks like a quote, a comma or a line end. */
  private static final Pattern SPLITTABLE =
      Pattern.compile("UTF-8|US-ASCII|ISO-8859-\\d+|windows-125\\d|GB.*|Big5|EUC-..|Shift_JIS");

  @Override
  public abstract InputFile file();

  abstract Packing packing();

  /** Its name within an archive, and else empty. */
  abstract String entry();

  abstract String encoding();

  public abstract CsvDialect dialect();

  /** For JSON Lines, the keys whose values are a record's cells. */
  abstract @Nullable List<String> keys();

  /** Whether spaces after a delimiter belong to it. */
  abstract boolean isPadded();

  /** Where the records start, after any unzipping. */
  abstract long from();

  abstract long to();

  abstract long firstLine();

  abstract Builder toBuilder();

  /**
   * The file in each dialect that it may have, the most usual first.
   *
   * @param dialect makes one from a delimiter
   */
  public static List<CsvSource> dialects(
      InputFile file,
      Packing packing,
      String entry,
      Charset encoding,
      Optional<String> delimiter,
      Function<String, CsvDialect> dialect,
      Storage storage)
      throws IOException {
    byte[] probe;
    try (InputStream in = packing.open(file, entry, storage)) {
      probe = in.readNBytes(PROBE_BYTES);
    } catch (IOException failure) {
      throw packing.explain(file, failure);
    }
    Optional<ByteOrderMark> mark = MARKS.stream().filter(each -> starts(probe, each)).findFirst();
    Charset charset = mark.map(each -> Charset.forName(each.getCharsetName())).orElse(encoding);
    int from = mark.map(ByteOrderMark::length).orElse(0);
    String start = new String(probe, from, probe.length - from, charset);
    if (MARKUP.matcher(start).matches()) {
      throw TablewrightException.invalid(
          file,
          "it is a web page or XML, whatever its name says",
          "Open it in Excel, and save it as .xlsx or CSV");
    }
    Matcher sep = SEP_LINE.matcher(start);
    boolean hasSep = sep.lookingAt();
    Builder source =
        new AutoValue_CsvSource.Builder()
            .file(file)
            .packing(packing)
            .entry(entry)
            .isPadded(false)
            .encoding(charset.name())
            .from(hasSep ? from + sep.group().getBytes(charset).length : from)
            .to(file.length())
            .firstLine(hasSep ? 2 : 1);
    return delimiter
        .or(() -> hasSep ? Optional.of(sep.group(1)) : Optional.empty())
        .map(List::of)
        .orElse(DELIMITERS)
        .stream()
        .map(each -> source.dialect(dialect.apply(each)).build())
        .collect(toList());
  }

  /** The same file as JSON Lines, of which these keys are read. */
  public final CsvSource asJson(List<String> keys) {
    return toBuilder().dialect(CsvDialect.LINES).keys(List.copyOf(keys)).build();
  }

  public final boolean isJson() {
    return keys() != null;
  }

  /** The keys in so many of its first records, in the order in which they appear. */
  public final List<String> findKeys(Storage storage, long records) throws IOException {
    try (Reader lines = toBuilder().dialect(CsvDialect.LINES).build().lines(storage)) {
      return JsonReader.keys(lines, records, describe());
    }
  }

  @Override
  public final String describe() {
    return entry().isEmpty() ? file().toString() : file() + "!" + entry();
  }

  private static boolean starts(byte[] bytes, ByteOrderMark mark) {
    return Arrays.equals(
        Arrays.copyOf(bytes, Math.min(bytes.length, mark.length())), mark.getBytes());
  }

  public final CsvSource padded() {
    return toBuilder().isPadded(true).build();
  }

  /** Whether records can be found from the middle of the file. */
  public final boolean isSplittable() {
    // From @ on, ASCII's bytes also serve as the second of a Chinese or Japanese character.
    boolean isDistinct =
        encoding().equals(UTF_8.name())
            || (dialect().delimiter().chars().allMatch(letter -> letter < '@')
                && dialect().quote() < '@'
                && dialect().escape() < '@');
    return packing() == Packing.NONE
        && !isPadded()
        && isDistinct
        && SPLITTABLE.matcher(encoding()).matches();
  }

  final CsvSource stretch(long from, long to, long firstLine) {
    return toBuilder().from(from).to(to).firstLine(firstLine).build();
  }

  @Override
  public final Optional<String> sheet() {
    return Optional.empty();
  }

  @Override
  public final Reader open(Storage storage) throws IOException {
    List<String> keys = keys();
    return keys == null ? lines(storage) : new JsonReader(lines(storage), keys);
  }

  @SuppressWarnings("deprecation") // The builders are newer than some platforms' commons-io.
  private Reader lines(Storage storage) throws IOException {
    InputStream stored =
        packing() == Packing.NONE ? file().open(storage) : packing().open(file(), entry(), storage);
    try {
      InputStream in = stored;
      if (packing() == Packing.NONE) {
        ((FSDataInputStream) stored).seek(from());
        in = new BoundedInputStream(stored, to() - from());
      } else {
        IOUtils.skipFully(in, from());
        in = file().length() < READ_AHEAD_FROM ? in : new ReadAhead(in, storage);
      }
      Charset charset = Charset.forName(encoding());
      if (!charset.equals(UTF_8)) {
        in = new ReaderInputStream(new InputStreamReader(in, charset.newDecoder()), UTF_8, 1 << 13);
      }
      return new CsvReader(this, in);
    } catch (IOException | RuntimeException failure) {
      stored.close();
      throw failure;
    }
  }

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder file(InputFile file);

    abstract Builder packing(Packing packing);

    abstract Builder entry(String entry);

    abstract Builder encoding(String encoding);

    abstract Builder dialect(CsvDialect dialect);

    abstract Builder keys(@Nullable List<String> keys);

    abstract Builder isPadded(boolean isPadded);

    abstract Builder from(long from);

    abstract Builder to(long to);

    abstract Builder firstLine(long firstLine);

    abstract CsvSource build();
  }
}
