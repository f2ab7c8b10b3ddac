package io.tablewright.core.table;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.table.Tables;
import io.tablewright.api.table.VersionedTable;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.storage.Documents;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Keeps every command from writing over what it reads, and from writing two things to one place.
 * Options say what is written. What is read is checked twice: as it is named, before any work, and
 * as the task finds it, since only a connector knows which files a table has.
 */
public final class OverlapCheck {
  private final Tables tables;
  private final ReferencedFiles files;
  private final Documents documents;
  private final Storage storage;

  /** What the command itself writes, such as its result. It must suit each of its tasks. */
  private final List<OutputTarget> common = new CopyOnWriteArrayList<>();

  /** Named folders that hold such a file, until their tables are known not to include it. */
  private final Set<String> suspects = ConcurrentHashMap.newKeySet();

  private volatile boolean hasRefused;

  @Inject
  OverlapCheck(Tables tables, ReferencedFiles files, Documents documents, Storage storage) {
    this.tables = tables;
    this.files = files;
    this.documents = documents;
    this.storage = storage;
  }

  /** Notes a file or folder that the command writes beside its tasks' outputs. */
  public void addOutput(Option<?> option, String path) throws IOException {
    OutputTarget output =
        new OutputTarget(
            option, path, List.of(StorageLocation.of(documents.locate(path))), Optional.empty());
    common.removeIf(earlier -> earlier.toString().equals(output.toString()));
    requireApart(output, common);
    common.add(output);
  }

  /** Whether what {@link #addOutput} named may be written, once the work has ended in any way. */
  public boolean isSafeToReport() {
    return !hasRefused && suspects.isEmpty();
  }

  /** Checks a call that may never run against the command's own outputs. It starts nothing. */
  public void checkNames(List<Option<?>> declared, Options options) throws IOException {
    checkNames(declared, options, common);
  }

  /** Checks a task's call, and gives it tables that go on checking whatever it looks up. */
  public Tables watch(TaskFactory task, Options options) throws IOException {
    List<Option<?>> declared = task.options();
    List<OutputTarget> outputs = new CopyOnWriteArrayList<>(common);
    Set<String> queried = new HashSet<>();
    boolean writes = !common.isEmpty();
    for (Option<?> option : declared) {
      List<String> texts = new ArrayList<>(options.texts(option));
      texts.forEach(text -> queried.addAll(option.syntax().paths(text)));
      if (option.is(Trait.WRITTEN)) {
        writes |= !texts.isEmpty();
        texts.removeIf(
            text -> option.is(Trait.TABLE) && task.fillsTemplates() && TableTemplate.isOne(text));
        addOutputs(option, texts, options, outputs);
      }
    }
    checkNames(declared, options, outputs);
    Map<String, List<Table>> inputs = new ConcurrentHashMap<>();
    WatchedTables.Watcher watcher =
        (reference, found) -> {
          // The paths in a query have been checked by their own rule.
          if (!queried.contains(reference.replaceFirst("^\\w+:", ""))) {
            checkFound(reference, found, outputs);
            inputs.put(reference, found);
          }
        };
    return !writes
        ? tables
        : new WatchedTables(tables, watcher) {
          @Override
          public void willWrite(Option<?> option, List<String> references) throws IOException {
            int known = outputs.size();
            addOutputs(option, references, options, outputs);
            List<OutputTarget> added = List.copyOf(outputs.subList(known, outputs.size()));
            checkNames(declared, options, added);
            for (List<Table> input : inputs.values()) {
              checkInput(input, added);
            }
          }
        };
  }

  private void addOutputs(
      Option<?> option, List<String> texts, Options options, List<OutputTarget> outputs)
      throws IOException {
    for (String text : texts) {
      OutputTarget output = output(option, text, options);
      requireApart(output, outputs);
      outputs.add(output);
    }
  }

  private OutputTarget output(Option<?> option, String text, Options options) throws IOException {
    Optional<Path> path =
        option.is(Trait.TABLE) ? files.path(text) : Optional.of(storage.document(text));
    Optional<Table> table = path.isPresent() ? Optional.empty() : tables.find(text, options);
    List<Path> paths = table.isPresent() ? table.get().paths() : path.stream().collect(toList());
    return new OutputTarget(option, text, places(paths), table.map(Table::name));
  }

  private void requireApart(OutputTarget output, List<OutputTarget> others) {
    for (OutputTarget other : others) {
      if (output.overlaps(other)) {
        throw refuse(other, "it overlaps " + output);
      }
    }
  }

  private void checkNames(List<Option<?>> declared, Options options, List<OutputTarget> outputs)
      throws IOException {
    if (outputs.isEmpty()) {
      return;
    }
    for (Option<?> option : declared) {
      for (String text : option.is(Trait.WRITTEN) ? List.<String>of() : options.texts(option)) {
        if (option.is(Trait.TABLE)) {
          checkTableName(text, outputs);
        } else if (option.is(Trait.PATH) && !text.matches("(?is)https?:.*|")) {
          checkFile(text, outputs);
        }
        for (String path : option.syntax().paths(text)) {
          checkQueried(path, outputs);
        }
      }
    }
  }

  private void checkFile(String text, List<OutputTarget> outputs) throws IOException {
    StorageLocation file;
    try {
      file = StorageLocation.of(documents.locate(text));
    } catch (IOException | TablewrightException unreachable) {
      // Such as a DAG's jar, on a cluster's storage. No output can be written there either.
      return;
    }
    for (OutputTarget output : outputs) {
      if (output.holds(file)) {
        throw holdsInput(output, text);
      }
    }
  }

  /** A query's rows are staged before they replace a table, so only files are in danger. */
  private void checkQueried(String path, List<OutputTarget> outputs) throws IOException {
    for (StorageLocation place : named(storage.document(path))) {
      for (OutputTarget output : outputs) {
        if (!output.is(Trait.TABLE) && (output.holds(place) || output.liesIn(place))) {
          throw holdsInput(output, path);
        }
      }
    }
  }

  private void checkTableName(String text, List<OutputTarget> outputs) throws IOException {
    Matcher versioned = TableResolver.VERSIONED.matcher(text);
    Optional<Path> path = files.path(text);
    List<StorageLocation> places = path.isPresent() ? named(path.get()) : List.of();
    if (path.isPresent() && places.isEmpty() && versioned.matches()) {
      places = named(files.path(versioned.group(1)).orElseThrow());
    }
    for (OutputTarget output : outputs) {
      if ((output.text().equals(text) || places.stream().anyMatch(output::holds))
          && !mayReadItself(output, places)) {
        throw holdsInput(output, text);
      }
      if (common.contains(output)
          && places.stream().anyMatch(output::liesIn)
          && storage
              .status(documents.locate(output.text()))
              .filter(FileStatus::isFile)
              .isPresent()) {
        suspects.add(text);
      }
    }
  }

  private void checkFound(String reference, List<Table> found, List<OutputTarget> outputs)
      throws IOException {
    if (outputs.stream().anyMatch(output -> output.text().equals(reference))) {
      return;
    }
    checkInput(found, outputs);
    if (!found.isEmpty()) {
      suspects.remove(reference);
    }
  }

  private void checkInput(List<Table> found, List<OutputTarget> outputs) throws IOException {
    for (Table table : found) {
      List<StorageLocation> places = places(table.paths());
      for (OutputTarget output : outputs) {
        boolean holds = output.isNamed(table.name()) || places.stream().anyMatch(output::holds);
        if (holds && !mayReadItself(output, places)) {
          throw holdsInput(output, table.name());
        }
        if (!holds && places.stream().anyMatch(output::liesIn)) {
          throw refuse(output, "it lies inside the input " + table.name());
        }
      }
    }
  }

  /** A table with versions keeps its old files, and a database's rows lie in no file of ours. */
  private boolean mayReadItself(OutputTarget output, List<StorageLocation> input)
      throws IOException {
    Optional<Table> table =
        output.is(Trait.UPDATED) ? tables.find(output.text(), Options.NONE) : Optional.empty();
    return table.isPresent()
        && (table.get().paths().isEmpty()
            || (table.get() instanceof VersionedTable
                && input.stream().allMatch(place -> output.liesIn(place) || !output.holds(place))));
  }

  private List<StorageLocation> named(Path path) throws IOException {
    return places(storage.matches(path).stream().map(FileStatus::getPath).collect(toList()));
  }

  private static List<StorageLocation> places(List<Path> paths) throws IOException {
    List<StorageLocation> places = new ArrayList<>();
    for (Path path : paths) {
      places.add(StorageLocation.of(path));
    }
    return places;
  }

  private TablewrightException holdsInput(OutputTarget output, Object input) {
    return refuse(
        output, "it is or holds the " + (output.is(Trait.UPDATED) ? "source " : "input ") + input);
  }

  private TablewrightException refuse(OutputTarget output, String cause) {
    if (common.contains(output)) {
      hasRefused = true;
    }
    return TablewrightException.invalid(output, cause, "Write to another place");
  }
}
