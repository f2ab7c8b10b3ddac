package io.tablewright.support.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a table's loads have noted. Each load writes a part under the id of its exchange, before its
 * commit. The part holds the new entries and names the earlier parts, so the id of the last load
 * stands for the whole record, and only that id has to change with the rows.
 *
 * <p>A part takes in the earlier ones that are less than twice its size. So there are few to read,
 * and none changes or goes: a table that is restored to any earlier load finds its record.
 */
public final class LoadRecord {
  /** The last load of a table that has had none. */
  public static final String NONE = "";

  private static final String EARLIER = "earlier";
  private static final Pattern MARK = Pattern.compile("last-(\\d{1,18})-(\\p{XDigit}*)");

  private final Object table;
  private final RecordStore store;

  /** The entries of each part, oldest first. */
  private final Map<String, List<String>> parts = new LinkedHashMap<>();

  LoadRecord(Object table, RecordStore store, String lastLoad, Storage storage) throws IOException {
    this.table = table;
    this.store = store;
    if (!lastLoad.equals(NONE)) {
      List<String> last = read(lastLoad);
      List<String> earlier = List.of(StringUtils.split(heading(last).get(EARLIER)));
      Iterator<List<String>> contents = storage.each(earlier, this::read).iterator();
      earlier.forEach(id -> keep(id, contents.next()));
      keep(lastLoad, last);
    }
  }

  static String last(Steps steps) throws IOException {
    Optional<String> committed = steps.committedLoad();
    Optional<RecordStore> store = steps.records();
    return committed.isPresent() || store.isEmpty() ? committed.orElse(NONE) : last(store.get());
  }

  /** The last load, for a table that cannot note it in its own commit. */
  public static String last(RecordStore store) throws IOException {
    return lastMark(store).map(mark -> mark.group(2)).orElse(NONE);
  }

  /**
   * The piece that makes a load the last. It is numbered, so a stalled run's counts for nothing.
   */
  public static String nextMark(RecordStore store, String lastLoad) throws IOException {
    return "last-" + (lastMark(store).map(LoadRecord::number).orElse(0L) + 1) + "-" + lastLoad;
  }

  private static Optional<Matcher> lastMark(RecordStore store) throws IOException {
    return store.names().stream()
        .map(MARK::matcher)
        .filter(Matcher::matches)
        .max(comparing(LoadRecord::number));
  }

  private static long number(Matcher mark) {
    return Long.parseLong(mark.group(1));
  }

  List<String> entries() {
    return parts.values().stream().flatMap(List::stream).collect(toList());
  }

  /** Writes the part of a load. It counts once that is the table's last. */
  void write(String exchange, List<String> entries) throws IOException {
    Deque<String> earlier = new ArrayDeque<>(parts.keySet());
    List<String> lines = new ArrayList<>(entries);
    while (!earlier.isEmpty()
        && requireNonNull(parts.get(earlier.getLast())).size() < 2 * lines.size()) {
      lines.addAll(0, requireNonNull(parts.get(earlier.removeLast())));
    }
    lines.add(0, new Fields().put(EARLIER, String.join(" ", earlier)).encode());
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(String.join("\n", lines).getBytes(UTF_8));
    }
    store.write(name(exchange), packed.toByteArray());
  }

  private void keep(String id, List<String> lines) {
    parts.put(id, lines.subList(1, lines.size()));
  }

  private Fields heading(List<String> lines) {
    return Fields.decode(lines.get(0), "the record of loads of " + table);
  }

  private List<String> read(String id) throws IOException {
    byte[] packed = store.read(name(id)).orElseThrow(() -> lost(id, "missing"));
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return new String(in.readAllBytes(), UTF_8).lines().collect(toList());
    } catch (IOException damaged) {
      throw lost(id, "damaged").causedBy(damaged);
    }
  }

  private static String name(String id) {
    return "part-" + id.replaceAll("\\P{XDigit}", "") + ".gz";
  }

  private TablewrightException lost(String id, String how) {
    return TablewrightException.failed(
        table,
        "it is not known which files it has had, as "
            + name(id)
            + " of its record of loads is "
            + how,
        "Restore that from where the table was copied, or load into a new table");
  }
}
