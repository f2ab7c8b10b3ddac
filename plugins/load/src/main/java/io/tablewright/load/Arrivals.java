package io.tablewright.load;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.load.LoadTaskFactory.OnChange;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;

/** Sorts a landing folder's files by the table's record. Only those that look new are opened. */
final class Arrivals {
  private static final int FILES_NAMED = 10;

  /** The files to load, with their digests. Of two rows, that of the later file is the newer. */
  final Map<LandedFile, String> fresh = new LinkedHashMap<>();

  /** Loaded files that have a new time or place, so that the next load need not open them. */
  final List<LoadedFile> touched = new ArrayList<>();

  final List<String> record;
  long skipped;
  long pending;

  /** How many rows the skipped files gave. */
  long rowsHad;

  private final Map<String, LoadedFile> known = new HashMap<>();
  private final List<LandedFile> changed = new ArrayList<>();
  private final Context context;

  Arrivals(List<LandedFile> listed, List<String> record, Options options, Context context)
      throws IOException {
    this.record = record;
    this.context = context;
    if (!options.get(LoadTaskFactory.RELOAD)) {
      record.stream().map(LoadedFile::parse).forEach(file -> known.put(file.name(), file));
    }
    List<LandedFile> suspects = new ArrayList<>();
    for (LandedFile file : listed) {
      LoadedFile before = known.get(file.name());
      if (before != null && before.looksLike(file)) {
        skip(before);
      } else {
        suspects.add(file);
      }
    }
    Set<LandedFile> busy =
        Uploads.among(suspects, options.get(LoadTaskFactory.SETTLE), context.engine().storage());
    pending = busy.size();
    if (!busy.isEmpty()) {
      context.say("Left for the next load, as still being written or empty: " + names(busy));
    }
    Map<String, LandedFile> ordered = new TreeMap<>();
    suspects.stream()
        .filter(file -> !busy.contains(file))
        .forEach(file -> ordered.put(file.order() + "\0" + file.name(), file));
    sort(List.copyOf(ordered.values()), listed);
    settleChanged(options);
  }

  private void skip(LoadedFile before) {
    skipped++;
    rowsHad += before.rows();
  }

  private void sort(List<LandedFile> files, List<LandedFile> listed) throws IOException {
    if (files.isEmpty()) {
      return;
    }
    Map<String, List<LoadedFile>> byContent =
        known.values().stream().collect(groupingBy(LoadedFile::digest));
    Set<String> present = listed.stream().map(LandedFile::name).collect(toSet());
    List<LandedFile> copies = new ArrayList<>();
    Iterator<String> digests = digests(files).iterator();
    for (LandedFile file : files) {
      String digest = digests.next();
      List<LoadedFile> alike = byContent.getOrDefault(digest, List.of());
      Optional<LoadedFile> same =
          alike.stream()
              .filter(
                  before ->
                      before.name().equals(file.name())
                          || (!known.containsKey(file.name())
                              && !present.contains(before.name())
                              && wasMoved(before, file)))
              .findAny();
      if (same.isPresent()) {
        skip(same.get());
        touched.add(LoadedFile.of(file, digest, same.get().rows()));
        continue;
      }
      fresh.put(file, digest);
      if (known.containsKey(file.name())) {
        changed.add(file);
      } else if (alike.stream().anyMatch(before -> before.rows() > 0)) {
        copies.add(file);
      }
    }
    if (!copies.isEmpty()) {
      context.say("New by name, but with the content of a file that was loaded: " + names(copies));
    }
  }

  /** A move keeps a file's name and time. Another delivery of the same bytes has a new time. */
  private static boolean wasMoved(LoadedFile before, LandedFile file) {
    return before.looksLike(file) && before.name().endsWith("/" + file.path().getName());
  }

  private void settleChanged(Options options) {
    OnChange choice =
        options
            .find(LoadTaskFactory.ON_CHANGE)
            .orElse(options.has(LoadTaskFactory.KEY) ? OnChange.LOAD : OnChange.STOP);
    if (changed.isEmpty() || choice == OnChange.LOAD) {
      return;
    }
    if (choice == OnChange.STOP) {
      throw TablewrightException.refused(
          names(changed),
          "changed since it was loaded, so nothing was loaded",
          "Pass --key to replace its rows, --on-change load to add all of them again, or --on-change skip");
    }
    context.say("Skipped, although changed since it was loaded: " + names(changed));
    changed.forEach(fresh::remove);
    skipped += changed.size();
  }

  private List<String> digests(List<LandedFile> files) throws IOException {
    int size = files.size() / (4 * context.engine().cores()) + 1;
    List<Work<List<String>>> pieces = new ArrayList<>();
    for (int from = 0; from < files.size(); from += size) {
      List<Path> paths =
          files.subList(from, Math.min(files.size(), from + size)).stream()
              .map(LandedFile::path)
              .collect(toList());
      pieces.add(storage -> digests(paths, storage));
    }
    return context.engine().map("Hashing", Engine.Load.CPU, pieces).stream()
        .flatMap(List::stream)
        .collect(toList());
  }

  private static List<String> digests(List<Path> paths, Storage storage) throws IOException {
    List<String> digests = new ArrayList<>();
    for (Path path : paths) {
      try (InputStream in = new BufferedInputStream(storage.fileSystem(path).open(path), 1 << 16)) {
        digests.add(DigestUtils.sha256Hex(in).substring(0, 32));
      }
    }
    return digests;
  }

  /** Refuses a load whose rows may not be those of the files that it is about to record. */
  void requireUnchanged() throws IOException {
    Storage storage = context.engine().storage();
    Iterator<Boolean> isSame =
        storage.each(fresh.keySet(), file -> file.isUnchanged(storage)).iterator();
    List<LandedFile> others =
        fresh.keySet().stream().filter(file -> !isSame.next()).collect(toList());
    if (!others.isEmpty()) {
      throw TablewrightException.failed(
          names(others),
          "it changed while it was read, so nothing was loaded",
          "Run the command again once it is complete");
    }
  }

  private static String names(Collection<LandedFile> files) {
    return files.stream().limit(FILES_NAMED).map(LandedFile::name).collect(joining(", "))
        + (files.size() > FILES_NAMED ? " and " + (files.size() - FILES_NAMED) + " more" : "");
  }
}
