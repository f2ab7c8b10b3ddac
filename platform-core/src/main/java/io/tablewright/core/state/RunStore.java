package io.tablewright.core.state;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.core.engine.SparkSettings;
import io.tablewright.core.storage.Documents;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The runs of one pipeline: {@code runs/PIPELINE/ID.json}, and the journal in the folder ID. */
public final class RunStore {
  private static final int KEPT = 100;

  /** A scheduler may come back to a run that it named, however many came after. */
  private static final Duration NAMED_KEPT_FOR = Duration.ofDays(90);

  private static final String ENDING = ".json";
  private static final Pattern GENERATED = Pattern.compile("\\d{8}T\\d{6}Z-[0-9a-f]{6}\\.json");

  /** The system lets go of a process's lock when any of its channels to the file is closed. */
  private static final Set<Path> LOCKED = ConcurrentHashMap.newKeySet();

  private final Storage storage;
  private final Documents documents;
  private final Path folder;

  public RunStore(Storage storage, Documents documents, Optional<String> state, String pipeline)
      throws IOException {
    this.storage = storage;
    this.documents = documents;
    this.folder = new Path(root(documents, state), fileName(pipeline));
  }

  private static Path root(Documents documents, Optional<String> state) throws IOException {
    String local = SparkSettings.stateFolder(documents.workingFolder()).toString();
    return new Path(documents.locate(state.orElse(local)), "runs");
  }

  /** The pipelines that have runs. A name that no file can have comes as its folder spells it. */
  public static List<String> pipelines(Storage storage, Documents documents, Optional<String> state)
      throws IOException {
    Path root = root(documents, state);
    return storage.status(root).isEmpty()
        ? List.of()
        : storage.list(root).stream()
            .filter(FileStatus::isDirectory)
            .map(folder -> folder.getPath().getName())
            .collect(toList());
  }

  /** The runs that are kept, without those whose record was left damaged. */
  public List<RunHeader> all() throws IOException {
    return storage
        .each(
            newestFirst(),
            file ->
                StateFiles.read(storage, file.getPath())
                    .map(json -> RunHeader.from(json, file.getModificationTime())))
        .stream()
        .flatMap(Optional::stream)
        .collect(toList());
  }

  /** The state of each step that has begun, by its id, in the order of the plan. */
  public Map<String, StepState> states(RunHeader run) throws IOException {
    return storage.status(journalFolder(run)).isEmpty()
        ? Map.of()
        : journal(run, List.of()).stored();
  }

  public static String newId(Instant now) {
    return DateTimeFormatter.ofPattern("yyyyMMdd'T'HHmmss'Z'", Locale.ROOT)
            .format(now.atZone(ZoneOffset.UTC))
        + String.format(Locale.ROOT, "-%06x", ThreadLocalRandom.current().nextInt(1 << 24));
  }

  public Optional<RunHeader> named(String id) throws IOException {
    return storage.status(header(id)).isPresent()
        ? Optional.of(read(header(id)))
        : Optional.empty();
  }

  /** The run that began last among those that {@code wanted} accepts. */
  public Optional<RunHeader> latest(Predicate<RunHeader> wanted) throws IOException {
    for (FileStatus file : newestFirst()) {
      RunHeader run = read(file.getPath());
      if (wanted.test(run)) {
        return Optional.of(run);
      }
    }
    return Optional.empty();
  }

  /** Records a new run. If another process was faster with the same id, its run is returned. */
  public RunHeader begin(RunHeader run) throws IOException {
    storage.fileSystem(folder).mkdirs(journalFolder(run));
    Path file = header(run.id());
    return documents.create(file, out -> out.write(run.toJson() + "\n")) ? run : read(file);
  }

  public StepStore journal(RunHeader run, List<String> steps) throws IOException {
    return new StepStore(storage, journalFolder(run), steps);
  }

  /** Keeps other processes on this machine from a run, until it is closed or this one dies. */
  public Closeable lock(RunHeader run) throws IOException {
    Path path = new Path(journalFolder(run), "lock");
    Optional<java.nio.file.Path> file = Documents.local(path);
    if (file.isEmpty()) {
      return () -> {};
    }
    FileChannel channel = null;
    if (LOCKED.add(path)) {
      try {
        channel = tryLock(file.get());
      } finally {
        if (channel == null) {
          LOCKED.remove(path);
        }
      }
    }
    if (channel == null) {
      throw TablewrightException.invalid(
          "Run " + run.id(), "it is still running", "Wait for it, or stop it first");
    }
    FileChannel held = channel;
    return () -> {
      held.close();
      LOCKED.remove(path);
    };
  }

  private static @Nullable FileChannel tryLock(java.nio.file.Path file) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      return null;
    }
    return channel;
  }

  /** Deletes the runs that nobody will come back to. */
  public void prune() throws IOException {
    List<FileStatus> runs = newestFirst();
    FileSystem files = storage.fileSystem(folder);
    for (FileStatus run : runs.subList(Math.min(KEPT, runs.size()), runs.size())) {
      String name = run.getPath().getName();
      long age = runs.get(0).getModificationTime() - run.getModificationTime();
      if (GENERATED.matcher(name).matches() || age > NAMED_KEPT_FOR.toMillis()) {
        // The header first: without its journal, it would pass for a run that has done nothing.
        files.delete(run.getPath(), false);
        files.delete(new Path(folder, name.substring(0, name.length() - ENDING.length())), true);
      }
    }
  }

  private List<FileStatus> newestFirst() throws IOException {
    if (storage.status(folder).isEmpty()) {
      return List.of();
    }
    return storage.list(folder).stream()
        .filter(file -> file.isFile() && file.getPath().getName().endsWith(ENDING))
        .sorted(comparing(FileStatus::getModificationTime).reversed())
        .collect(toList());
  }

  private RunHeader read(Path file) throws IOException {
    long modified = storage.fileSystem(file).getFileStatus(file).getModificationTime();
    return StateFiles.read(storage, file)
        .map(json -> RunHeader.from(json, modified))
        .orElseThrow(
            () ->
                TablewrightException.invalid(
                    Storage.display(file), "this record of a run is damaged", "Start a new run"));
  }

  private Path header(String id) {
    return new Path(folder, fileName(id) + ENDING);
  }

  private Path journalFolder(RunHeader run) {
    return new Path(folder, fileName(run.id()));
  }

  /** A name that every file system takes, and that no other text has. */
  private static String fileName(String text) {
    String plain = text.substring(0, Math.min(text.length(), 80)).replaceAll("[^\\w-]", "_");
    return plain.equals(text) ? text : plain + "-" + DigestUtils.sha256Hex(text).substring(0, 12);
  }
}
