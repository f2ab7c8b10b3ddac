package io.tablewright.core.run;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.core.config.Config;
import io.tablewright.core.job.JobReport;
import io.tablewright.core.plan.Plan;
import io.tablewright.core.plan.PlanDiagram;
import io.tablewright.core.plan.Planner;
import io.tablewright.core.plan.RunValues;
import io.tablewright.core.plan.Step;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.state.PlannedStep;
import io.tablewright.core.state.RunHeader;
import io.tablewright.core.state.RunStore;
import io.tablewright.core.state.StepStore;
import io.tablewright.core.storage.Documents;
import io.tablewright.core.table.OverlapCheck;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** One go at a pipeline: plans it, finds the run to carry on or begins one, and carries it out. */
final class PipelineRun {
  private final Options options;
  private final Platform platform;
  private final Planner.Factory planners;
  private final StepInputs inputs;
  private final OverlapCheck overlaps;
  private final Documents documents;
  private final Deadline limit;
  private final Consumer<JobReport> reports;
  private String name;
  private boolean isValid;

  /** Makes the runs of one platform. */
  static final class Factory {
    private final Platform platform;
    private final Planner.Factory planners;
    private final StepInputs inputs;
    private final OverlapCheck overlaps;
    private final Documents documents;

    @Inject
    Factory(
        Platform platform,
        Planner.Factory planners,
        StepInputs inputs,
        OverlapCheck overlaps,
        Documents documents) {
      this.platform = platform;
      this.planners = planners;
      this.inputs = inputs;
      this.overlaps = overlaps;
      this.documents = documents;
    }

    PipelineRun create(Options options, Deadline limit, Consumer<JobReport> reports) {
      return new PipelineRun(this, options, limit, reports);
    }
  }

  private PipelineRun(Factory parts, Options options, Deadline limit, Consumer<JobReport> reports) {
    this.options = options;
    this.platform = parts.platform;
    this.planners = parts.planners;
    this.inputs = parts.inputs;
    this.overlaps = parts.overlaps;
    this.documents = parts.documents;
    this.limit = limit;
    this.reports = reports;
    this.name = Planner.nameOf(options.get(RunCommand.PIPELINE));
  }

  /** The pipeline's name, as far as it is known. */
  String name() {
    return name;
  }

  /** Whether the pipeline passed its checks. */
  boolean isValid() {
    return isValid;
  }

  Result run() throws IOException {
    Planner planner = planners.open(options.get(RunCommand.PIPELINE));
    name = planner.name();
    if (options.has(Config.STATE)) {
      overlaps.addOutput(Config.STATE, options.get(Config.STATE) + "/runs");
    }
    RunStore runs =
        new RunStore(platform.engine().storage(), documents, options.find(Config.STATE), name);
    Optional<RunHeader> asked = askedFor(runs);
    Map<String, List<String>> params = new LinkedHashMap<>();
    asked.ifPresent(run -> params.putAll(run.params()));
    params.putAll(RunCommand.params(options));
    Plan plan = planner.plan(params);
    if (options.find(RunCommand.SHAPE).filter(shape -> !shape.equals(plan.shape())).isPresent()) {
      throw TablewrightException.invalid(
          name, "its steps have changed since the DAG was written", "Write the DAG again");
    }
    Step root =
        options
            .find(RunCommand.STEP)
            .map(id -> plan.root().only(plan.step(id).id()))
            .orElse(plan.root());
    ResumeOptions orders = new ResumeOptions(options, plan, isResume());
    isValid = true;
    if (RunCommand.isDry(options)) {
      LocalDate date = asked.map(RunHeader::date).orElseGet(this::date);
      String drawing =
          options.get(RunCommand.MERMAID)
              ? PlanDiagram.mermaid(root)
              : PlanDiagram.tree(name, root, date);
      return StepResults.planned(root).text(platform.redact(drawing)).build();
    }
    Optional<RunHeader> earlier = asked.isPresent() ? asked : joinedBy(root, plan, runs);
    params.keySet().removeAll(plan.sensitive());
    RunHeader run = earlier.isPresent() ? earlier.get() : runs.begin(newRun(plan, params));
    requireUnchanged(run, plan);
    platform.say(
        name
            + ": run "
            + run.id()
            + " for "
            + run.date()
            + (earlier.isPresent() ? " goes on" : ""));
    // A scheduler runs the steps of one run side by side, each in a process of its own.
    try (Closeable lock = options.has(RunCommand.STEP) ? () -> {} : runs.lock(run)) {
      StepStore journal = runs.journal(run, taskIds(plan));
      checkNames(plan, new StoredRunValues(run, journal));
      if (earlier.isPresent() && !orders.isRetry()) {
        new ChangedInputs(platform, inputs, plan.root(), run, journal).outdate(root, orders);
      }
      return carryOut(plan, root, run, journal, orders);
    } finally {
      prune(runs);
    }
  }

  /** The result and the metrics are written even where a step has not run, so all are checked. */
  private void checkNames(Plan plan, RunValues facts) throws IOException {
    for (Step step : plan.root().tasks().collect(toList())) {
      Optional<Options> known = inputs.knownOptions(step, facts);
      if (known.isPresent()) {
        overlaps.checkNames(step.call().orElseThrow().factory().options(), known.get());
      }
    }
  }

  private Result carryOut(
      Plan plan, Step root, RunHeader run, StepStore journal, ResumeOptions orders) {
    StepResults tally = new StepResults(root);
    StepRunner runner = new StepRunner(platform, inputs, plan.root(), run, journal, orders, tally);
    int parallel = (int) Math.min(options.get(RunCommand.PARALLEL), root.tasks().count() + 1);
    Status status =
        new Scheduler(platform, runner, tally, !options.has(RunCommand.ATTEMPT), parallel)
            .run(root, limit);
    tally.reports(name).forEach(reports);
    return tally.result(name, status);
  }

  private boolean isResume() {
    return options.get(RunCommand.RESUME)
        || options.has(RunCommand.RERUN)
        || options.has(RunCommand.MARK_DONE);
  }

  /** The earlier run that the options name. */
  private Optional<RunHeader> askedFor(RunStore runs) throws IOException {
    Optional<String> id = options.find(RunCommand.RUN_ID);
    if (id.isEmpty() && !isResume()) {
      return Optional.empty();
    }
    Optional<RunHeader> run =
        id.isPresent() ? runs.named(id.get()) : runs.latest(RunHeader::isWhole);
    if (id.isEmpty() && options.has(RunCommand.STEP)) {
      run = run.isPresent() ? run : runs.latest(any -> true);
    }
    if (run.isEmpty() && isResume()) {
      throw TablewrightException.invalid(
          name,
          "there is no " + id.map(text -> "run " + text).orElse("run") + " to resume",
          "Check the working folder and --state, or leave out --resume to start one");
    }
    return run;
  }

  /**
   * The run that a lone step becomes part of: the latest, if it is today's or still lacks the step.
   * So the step finds earlier steps' numbers, and a later --resume does not repeat it.
   */
  private Optional<RunHeader> joinedBy(Step root, Plan plan, RunStore runs) throws IOException {
    if (!options.has(RunCommand.STEP) || options.has(RunCommand.RUN_ID)) {
      return Optional.empty();
    }
    Optional<RunHeader> latest =
        runs.latest(any -> true).filter(run -> run.plan().equals(plan.fingerprint()));
    if (latest.isEmpty() || latest.get().date().equals(date())) {
      return latest;
    }
    if (latest.get().isWhole() && !options.has(RunCommand.DATE)) {
      StepStore journal = runs.journal(latest.get(), taskIds(plan));
      for (Step step : root.tasks().collect(toList())) {
        if (!StepRunner.isDone(step, journal.read(step.id()))) {
          return latest;
        }
      }
    }
    return Optional.empty();
  }

  private RunHeader newRun(Plan plan, Map<String, List<String>> params) {
    Set<String> optional = plan.root().optionalTasks();
    List<PlannedStep> steps =
        plan.root()
            .tasks()
            .map(
                step ->
                    PlannedStep.of(
                        step.id(),
                        step.origin(),
                        step.policy().allowsRefused(),
                        optional.contains(step.id())))
            .collect(toList());
    return RunHeader.of(
        options.find(RunCommand.RUN_ID).orElseGet(() -> RunStore.newId(platform.clock().instant())),
        date(),
        plan.fingerprint(),
        params,
        options.has(RunCommand.RUN_ID) || !options.has(RunCommand.STEP),
        platform.clock().instant(),
        steps);
  }

  private void requireUnchanged(RunHeader run, Plan plan) {
    if (!run.plan().equals(plan.fingerprint())) {
      throw TablewrightException.invalid(
          name,
          "the pipeline or its parameters have changed since run " + run.id() + " began",
          "Undo the change, name another run with --run-id, or start a new run");
    }
    // A scheduler's time for a run can move when a person has it run again.
    if (options.has(RunCommand.DATE)
        && !options.has(RunCommand.ATTEMPT)
        && !run.date().equals(date())) {
      throw TablewrightException.invalid(
          name,
          "run " + run.id() + " is for " + run.date(),
          "Leave out --date, or start a new run");
    }
  }

  private LocalDate date() {
    Clock clock = platform.clock();
    return options
        .find(RunCommand.DATE)
        .map(date -> date.apply(clock.getZone()))
        .orElseGet(() -> LocalDate.now(clock));
  }

  private void prune(RunStore runs) {
    try {
      runs.prune();
    } catch (IOException failure) {
      platform.say("Old runs were not deleted: " + TablewrightException.describe(failure));
    }
  }

  private static List<String> taskIds(Plan plan) {
    return plan.root().tasks().map(Step::id).collect(toList());
  }
}
