package io.tablewright.core.builtin;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.core.config.Config;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plan.Planner;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.RunStore;
import io.tablewright.core.storage.Documents;
import jakarta.inject.Inject;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.Row;

/** Reads the stored runs for the runs task. */
final class RunList {
  private final Storage storage;
  private final Documents documents;
  private final Planner.Factory planners;
  private final Clock clock;

  @Inject
  RunList(Storage storage, Documents documents, Planner.Factory planners, Clock clock) {
    this.storage = storage;
    this.documents = documents;
    this.planners = planners;
    this.clock = clock;
  }

  Result result(Options options) throws IOException {
    List<PastRun> runs = newestFirst(options);
    Optional<String> id = options.find(RunsTaskFactory.RUN_ID);
    if (id.isPresent()) {
      List<Row> steps =
          runs.stream()
              .filter(run -> id.get().equals("latest") || run.header().id().equals(id.get()))
              .findFirst()
              .orElseThrow(
                  () ->
                      TablewrightException.invalid(
                          id.get(), "there is no such run", "List them without --run-id"))
              .steps();
      return Result.builder()
          .number("steps", steps.size())
          .rows(Rows.of(PastRun.STEPS, steps))
          .build();
    }
    Result.Builder result = Result.builder().number("runs", runs.size());
    for (String status : List.of("ok", "refused", "failed", "unfinished")) {
      result.number(status, runs.stream().filter(run -> run.status().equals(status)).count());
    }
    return result
        .rows(Rows.of(PastRun.SCHEMA, runs.stream().map(PastRun::row).collect(toList())))
        .build();
  }

  private List<PastRun> newestFirst(Options options) throws IOException {
    Optional<String> state = options.find(Config.STATE);
    Instant since =
        options.find(RunsTaskFactory.SINCE).map(clock.instant()::minus).orElse(Instant.MIN);
    List<String> known = RunStore.pipelines(storage, documents, state);
    Optional<String> asked = options.find(RunsTaskFactory.PIPELINE);
    boolean isFile = asked.filter(text -> text.matches("(?is).*(/.*|\\.ya?ml)")).isPresent();
    List<PastRun> runs = new ArrayList<>();
    for (String pipeline :
        isFile
            ? List.of(planners.open(asked.orElseThrow()).name())
            : asked.map(Planner::nameOf).map(List::of).orElse(known)) {
      RunStore store = new RunStore(storage, documents, state, pipeline);
      List<RunHeader> headers = store.all();
      if (headers.isEmpty() && asked.isPresent() && !isFile) {
        throw TablewrightException.invalid(
            pipeline,
            "no run of it is stored",
            known.isEmpty()
                ? "Check the working folder and --state"
                : Spelling.hint(pipeline, known));
      }
      for (RunHeader run : headers) {
        if (!run.start().isBefore(since)) {
          runs.add(new PastRun(pipeline, run, store.states(run)));
        }
      }
    }
    runs.sort(comparing((PastRun run) -> run.header().start()).reversed());
    return runs;
  }
}
