package io.tablewright.core.cli;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.commands.GlobalOptions;
import io.tablewright.core.job.Command;
import io.tablewright.core.metrics.MetricOptions;
import io.tablewright.core.metrics.Metrics;
import io.tablewright.core.metrics.MetricsModule;
import io.tablewright.core.output.Format;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.storage.Documents;
import io.tablewright.core.table.OverlapCheck;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The files and services that get a command's result, beside standard output. */
final class ResultOutputs {
  private final Platform platform;
  private final OverlapCheck overlaps;
  private final Documents documents;

  @Inject
  ResultOutputs(Platform platform, OverlapCheck overlaps, Documents documents) {
    this.platform = platform;
    this.overlaps = overlaps;
    this.documents = documents;
  }

  /** Refuses a result or metrics that would be written over what the command reads. */
  void check(Command command, Options parsed, Options global) throws IOException {
    for (Option<String> output : List.of(GlobalOptions.OUTPUT, MetricOptions.FILE)) {
      if (global.has(output)) {
        overlaps.addOutput(output, global.get(output));
      }
    }
    overlaps.checkNames(command.options(), parsed);
    Optional<String> config =
        GlobalOptions.localConfig(global, documents.workingFolder()).map(Object::toString);
    overlaps.checkNames(
        List.of(GlobalOptions.CONFIG),
        config.map(file -> global.with(GlobalOptions.CONFIG, file)).orElse(global));
  }

  /** After the work: whether none of them has turned out to be an input. */
  boolean areSafe() {
    return overlaps.isSafeToReport();
  }

  Optional<OutputFile> file(Options options) throws IOException {
    Optional<Format> format =
        options.has(GlobalOptions.FORMAT) ? options.find(GlobalOptions.FORMAT) : Optional.empty();
    return options.has(GlobalOptions.OUTPUT)
        ? Optional.of(
            new OutputFile(
                options.get(GlobalOptions.OUTPUT), format, documents, platform.engine().timeZone()))
        : Optional.empty();
  }

  Optional<Metrics> metrics(Options options) {
    return MetricOptions.areAskedFor(options)
        ? Optional.of(platform.instance(Metrics.Factory.class, new MetricsModule()).open(options))
        : Optional.empty();
  }
}
