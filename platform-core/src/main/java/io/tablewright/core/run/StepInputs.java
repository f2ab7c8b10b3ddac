package io.tablewright.core.run;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.table.Tables;
import io.tablewright.core.plan.RunValues;
import io.tablewright.core.plan.Step;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.table.ReferencedFiles;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What the steps of a pipeline read: their options, and the files behind those. */
final class StepInputs {
  /** The fingerprint of an input that is not files, or is not there. */
  static final String UNSEEN = "";

  private final Storage storage;
  private final Tables tables;
  private final ReferencedFiles files;
  private final Secrets secrets;

  @Inject
  StepInputs(Storage storage, Tables tables, ReferencedFiles files, Secrets secrets) {
    this.storage = storage;
    this.tables = tables;
    this.files = files;
    this.secrets = secrets;
  }

  Options options(Step step, RunValues facts) {
    return step.call().orElseThrow().options(facts, secrets);
  }

  /** Nothing for a step that lacks another's number, and so cannot have run. */
  Optional<Options> knownOptions(Step step, RunValues facts) {
    try {
      return Optional.of(options(step, facts));
    } catch (TablewrightException unresolved) {
      return Optional.empty();
    }
  }

  List<String> fingerprints(List<String> inputs) throws IOException {
    return storage.each(inputs, input -> files.fingerprint(input).orElse(UNSEEN));
  }

  /** What the record of a step that is about to run keeps of its inputs. */
  List<String> fingerprintsIfReadable(List<String> inputs) {
    try {
      return fingerprints(inputs);
    } catch (IOException | RuntimeException unreadable) {
      // The task says best what is wrong. Should it succeed, its inputs will pass for changed.
      return Collections.nCopies(inputs.size(), UNSEEN);
    }
  }

  /** The folder of an input, if it is a table that a step could write. */
  Optional<Path> writableFolder(String input) throws IOException {
    Path folder = files.path(input).orElseThrow();
    boolean isWritable =
        storage.status(folder).filter(FileStatus::isDirectory).isPresent()
            && tables
                .find(input, Options.NONE)
                .filter(AppendableTable.class::isInstance)
                .isPresent();
    return isWritable ? Optional.of(folder) : Optional.empty();
  }

  Optional<Path> locate(String table) throws IOException {
    Optional<Path> path = files.path(table);
    if (path.isPresent()) {
      return path;
    }
    Optional<String> location =
        tables.find(table, Options.NONE).map(found -> found.name().location());
    return location.isPresent() ? files.path(location.get()) : Optional.empty();
  }
}
