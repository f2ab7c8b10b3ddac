package io.tablewright.load;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.load.LoadTaskFactory.OnChange;
import io.tablewright.support.batch.Prefetch;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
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

  final FileRecord record;
  long skipped;
  long pending;

  /** How many rows the skipped files gave. */
  long rowsHad;

  private final FileRecord known;
  private final List<LandedFile> changed = new ArrayList<>();

  /** New files that may be loaded ones, moved by a copy. */
  private final Map<LandedFile, LoadedFile> doubtful = new LinkedHashMap<>();

  private final Context context;

  Arrivals(List<LandedFile> listed, FileRecord record, Options options, Context context)
      throws IOException {
    this.record = record;
    this.context = context;
    this.known = options.get(LoadTaskFactory.RELOAD) ? new FileRecord(List.of()) : record;
    List<LandedFile> suspects = new ArrayList<>();
    for (LandedFile file : listed) {
      Optional<LoadedFile> before = known.at(file).filter(loaded -> loaded.looksLike(file));
      if (before.isPresent()) {
        skip(before.get());
      } else {
        suspects.add(file);
      }
    }
    Set<LandedFile> busy =
        Uploads.among(suspects, options.get(LoadTaskFactory.SETTLE), context.engine().storage());
    pending = busy.size();
    say("Left for the next load, as still being written or empty: ", busy);
    Map<String, LandedFile> ordered = new TreeMap<>();
    suspects.stream()
        .filter(file -> !busy.contains(file))
        .forEach(file -> ordered.put(file.order() + "\0" + file.name(), file));
    sort(List.copyOf(ordered.values()), listed);
    settleChanged(options);
    settleDoubtful(options);
  }

  private void skip(LoadedFile before) {
    skipped++;
    rowsHad += before.rows();
  }

  private void recognize(LandedFile file, LoadedFile before) {
    skip(before);
    touched.add(LoadedFile.of(file, before.digest(), before.rows()));
  }

  private void sort(List<LandedFile> files, List<LandedFile> listed) throws IOException {
    if (files.isEmpty()) {
      return;
    }
    Map<String, List<LoadedFile>> byDigest = known.byDigest();
    Map<String, LandedFile> present =
        listed.stream().collect(toMap(LandedFile::name, file -> file));
    List<LandedFile> moved = new ArrayList<>();
    List<LandedFile> copies = new ArrayList<>();
    Iterator<String> digests = digests(files).iterator();
    for (LandedFile file : files) {
      String digest = digests.next();
      List<LoadedFile> alike = byDigest.getOrDefault(digest, List.of());
      List<LoadedFile> gone =
          alike.stream().filter(before -> before.mayHaveMovedTo(file, present)).collect(toList());
      Optional<LoadedFile> same = known.at(file).filter(before -> before.digest().equals(digest));
      // A move keeps a file's time. Another delivery of the same bytes has a new one.
      Optional<LoadedFile> origin =
          gone.stream().filter(before -> before.looksLike(file)).findAny();
      if (same.isPresent() || origin.isPresent()) {
        recognize(file, same.orElseGet(origin::get));
        moved.addAll(same.isPresent() ? List.of() : List.of(file));
        continue;
      }
      fresh.put(file, digest);
      Optional<LoadedFile> namesake =
          gone.stream()
              .filter(
                  before ->
                      before.rows() > 0 && before.name().endsWith("/" + file.path().getName()))
              .findAny();
      if (known.at(file).isPresent()) {
        changed.add(file);
      } else if (namesake.isPresent()) {
        doubtful.put(file, namesake.get());
      } else if (alike.stream().anyMatch(before -> before.rows() > 0)) {
        copies.add(file);
      }
    }
    say("Skipped, as loaded under another path: ", moved);
    say("New by name, but with the content of a file that was loaded: ", copies);
  }

  private void say(String what, Collection<LandedFile> files) {
    if (!files.isEmpty()) {
      context.say(what + names(files));
    }
  }

  private void settleDoubtful(Options options) {
    OnChange choice =
        options
            .find(LoadTaskFactory.ON_CHANGE)
            .orElse(options.has(LoadTaskFactory.LATEST_BY) ? OnChange.LOAD : OnChange.STOP);
    if (choice == OnChange.STOP && !doubtful.isEmpty()) {
      throw TablewrightException.refused(
          names(doubtful.keySet()),
          "it has the name and the content of "
              + doubtful.values().iterator().next().name()
              + ", which was loaded and is gone",
          "Pass --on-change skip if it was moved, or --on-change load if it is a new delivery");
    }
    if (choice == OnChange.SKIP) {
      doubtful.forEach(this::recognize);
      fresh.keySet().removeAll(doubtful.keySet());
    }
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
    say("Skipped, although changed since it was loaded: ", changed);
    changed.forEach(fresh::remove);
    skipped += changed.size();
  }

  private List<String> digests(List<LandedFile> files) throws IOException {
    int size = files.size() / (4 * context.engine().cores()) + 1;
    List<Work<List<String>>> pieces = new ArrayList<>();
    for (int from = 0; from < files.size(); from += size) {
      Map<Path, Long> lengths = new LinkedHashMap<>();
      files
          .subList(from, Math.min(files.size(), from + size))
          .forEach(file -> lengths.put(file.path(), file.length()));
      pieces.add(storage -> digests(lengths, storage));
    }
    return context.engine().map("Hashing", Engine.Load.CPU, pieces).stream()
        .flatMap(List::stream)
        .collect(toList());
  }

  private static List<String> digests(Map<Path, Long> lengths, Storage storage) throws IOException {
    List<String> digests = new ArrayList<>();
    Prefetch<Map.Entry<Path, Long>> ahead =
        new Prefetch<>(
            storage,
            List.copyOf(lengths.entrySet()),
            file -> Prefetch.ifWorth(file.getKey(), file.getValue()));
    for (Path path : lengths.keySet()) {
      try (InputStream in =
          new BufferedInputStream(ahead.next().fileSystem(path).open(path), 1 << 16)) {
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
