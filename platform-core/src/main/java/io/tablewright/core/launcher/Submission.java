package io.tablewright.core.launcher;

import io.tablewright.api.TablewrightException;
import io.tablewright.core.run.RunCommand;
import io.tablewright.core.storage.Documents;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A command line that a Spark platform runs: on a node of its choice, and perhaps twice. */
public final class Submission {
  private final List<String> args;

  public Submission(List<String> args) {
    this.args = args;
  }

  public List<String> args() {
    return args;
  }

  /** Whether running it again only carries on. A step that is asked for by name would run again. */
  boolean isResumable() {
    return isPipeline() && !hasAny("--step", "--rerun");
  }

  /** The arguments by which every attempt finds the same run of a pipeline. */
  List<String> resumableAs(String runId) {
    List<String> named = new ArrayList<>(args);
    if (!hasAny("--run-id", "--resume", "--mark-done", "--every")) {
      named.add(1, "--run-id=" + runId);
    }
    return named;
  }

  /** The same command with another value for a flag. */
  Submission with(String flag, String value) {
    List<String> changed = new ArrayList<>(args);
    int at = changed.indexOf(flag);
    if (at >= 0) {
      changed.subList(at, at + 2).clear();
    }
    changed.removeIf(arg -> arg.startsWith(flag + "="));
    changed.add(1, flag + "=" + value);
    return new Submission(changed);
  }

  /** Refuses to keep state or results on a disk that is gone when the application ends. */
  public void requireLastingFiles() {
    if (isPipeline() && !hasAny("--state", "--dry-run", "--mermaid")) {
      throw TablewrightException.invalid(
          RunCommand.NAME,
          "in cluster mode, the run's state would be lost with the driver",
          "Add --state with a folder on shared storage");
    }
    for (String flag : List.of("--state", "--output", "--metrics-file")) {
      Optional<String> local =
          value(flag)
              .filter(path -> !Documents.isUri(path) && !path.matches("(?s)/(?:dbfs|Volumes)/.*"));
      if (local.isPresent()) {
        throw TablewrightException.invalid(
            flag + " " + local.get(),
            "in cluster mode, it would be lost with the driver",
            "Give a URI on shared storage, or a file: URI of a mounted folder");
      }
    }
  }

  boolean isPipeline() {
    return args.indexOf(RunCommand.NAME) == 0;
  }

  private boolean hasAny(String... flags) {
    return Stream.of(flags).anyMatch(flag -> args.contains(flag) || value(flag).isPresent());
  }

  private Optional<String> value(String flag) {
    for (int i = 0; i < args.size(); i++) {
      if (args.get(i).startsWith(flag + "=")) {
        return Optional.of(args.get(i).substring(flag.length() + 1));
      }
      if (i > 0 && args.get(i - 1).equals(flag)) {
        return Optional.of(args.get(i));
      }
    }
    return Optional.empty();
  }
}
