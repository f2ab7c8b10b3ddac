package io.tablewright.core.run;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.config.Config;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.Job;
import io.tablewright.core.option.Faults;
import java.time.Duration;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Declares the run command. */
public final class RunCommand implements Command {
  public static final String NAME = "run";

  public static final Option<String> PIPELINE =
      Option.text("pipeline", "PIPELINE", "The pipeline's YAML file, as a path or URI.")
          .path()
          .positional()
          .required();
  public static final Option<List<Map.Entry<String, String>>> PARAM =
      Option.pairs("param", "A parameter's value. Give it several times for a list.");
  static final Option<Boolean> RESUME =
      Option.flag("resume", "Carry on the latest run, with its parameters and its date.");
  static final Option<List<String>> RERUN =
      Option.text("rerun", "ID", "Resume, and run this step even if it is unknown or finished.")
          .commaSeparated();
  static final Option<List<String>> MARK_DONE =
      Option.text("mark-done", "ID", "Resume, and take this step as finished.").commaSeparated();
  static final Option<String> STEP =
      Option.text("step", "ID", "Run only this step or sub-pipeline, without those it needs.");
  static final Option<Boolean> DRY_RUN =
      Option.flag("dry-run", "Check the pipeline and print its plan as a tree.");
  static final Option<Boolean> MERMAID =
      Option.flag("mermaid", "As --dry-run, with the plan as a Mermaid flowchart.");
  static final Option<Function<ZoneId, LocalDate>> DATE =
      Option.of(
          "date",
          "DATE",
          "The run's date, or a time on it. Today by default.",
          RunCommand::parseDate);
  static final Option<Integer> PARALLEL =
      Option.integer("parallel", 1, "How many steps run at once.").withDefault("4");
  static final Option<Duration> EVERY =
      Option.duration("every", "Stay up, and start a new run at this interval.");
  static final Option<Integer> ROUNDS =
      Option.integer("rounds", 1, "With --every, end after this many runs.");
  static final Option<String> RUN_ID =
      Option.text("run-id", "ID", "Name the run. A run of this name that exists is carried on.");
  static final Option<Integer> ATTEMPT =
      Option.integer(
          "attempt",
          1,
          "For a scheduler that retries by itself: which try this is. From the second on, only"
              + " steps that a system failure or a kill ended run again.");
  static final Option<String> SHAPE =
      Option.text("shape", "HASH", "For a generated DAG: refuse if the steps are other ones now.");

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Run a pipeline: a graph of tasks, with retries, that can be resumed.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(
        PIPELINE,
        PARAM,
        RESUME,
        RERUN,
        MARK_DONE,
        STEP,
        DRY_RUN,
        MERMAID,
        DATE,
        PARALLEL,
        EVERY,
        ROUNDS,
        RUN_ID,
        ATTEMPT,
        SHAPE,
        Config.STATE);
  }

  @Override
  public List<String> examples() {
    return List.of(
        "run nightly.yaml --param source=in/emp.csv",
        "run nightly.yaml --dry-run",
        "run nightly.yaml --resume",
        "run nightly.yaml --every 10m --metrics-listen 9464");
  }

  @Override
  public Job job(Options options) {
    Faults faults = new Faults();
    for (Option<?> once : List.of(RESUME, RERUN, MARK_DONE, DRY_RUN, MERMAID, DATE, RUN_ID)) {
      if (options.has(EVERY) && options.has(once)) {
        faults.add("--" + once.name() + " is about one run, so it does not go with --every.");
      }
    }
    if (options.find(EVERY).filter(Duration::isZero).isPresent()) {
      faults.add("--every needs an interval above 0.");
    }
    if (options.has(ROUNDS) && !options.has(EVERY)) {
      faults.add("--rounds needs --every.");
    }
    if (options.has(ATTEMPT) && !options.has(RUN_ID)) {
      faults.add("--attempt needs --run-id, to find the earlier tries.");
    }
    if (options.find(RUN_ID).filter(String::isBlank).isPresent()) {
      faults.add("--run-id is empty.");
    }
    faults.throwIfAny(NAME);
    return new PipelineJob(options);
  }

  /** Whether the pipeline is only checked and drawn. */
  public static boolean isDry(Options options) {
    return options.get(DRY_RUN) || options.get(MERMAID);
  }

  /** The parameters that were given, each with all of its values. */
  public static Map<String, List<String>> params(Options options) {
    Map<String, List<String>> params = new LinkedHashMap<>();
    for (Map.Entry<String, String> param : options.get(PARAM)) {
      params.computeIfAbsent(param.getKey(), key -> new ArrayList<>()).add(param.getValue());
    }
    return params;
  }

  private static Function<ZoneId, LocalDate> parseDate(String text) {
    try {
      if (text.contains("T")) {
        OffsetDateTime time = OffsetDateTime.parse(text);
        return zone -> time.atZoneSameInstant(zone).toLocalDate();
      }
      LocalDate date = LocalDate.parse(text);
      return zone -> date;
    } catch (DateTimeParseException malformed) {
      throw new IllegalArgumentException("expected a date such as 2026-05-01", malformed);
    }
  }
}
