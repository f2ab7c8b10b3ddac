package io.tablewright.core.airflow;

import static java.util.stream.Collectors.toList;

import io.tablewright.core.plan.FailurePolicy;
import io.tablewright.core.plan.Plan;
import io.tablewright.core.plan.Step;
import io.tablewright.core.plan.When;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The Python file of a plan: a task for each step, and a TaskGroup for each group. */
final class DagFile {
  private static final String INDENT = "    ";

  private final Plan plan;
  private final DagStepFunction launch;
  private final ZoneId zone;
  private final Map<String, String> variables = new HashMap<>();

  DagFile(Plan plan, DagStepFunction launch, ZoneId zone) {
    this.plan = plan;
    this.launch = launch;
    this.zone = zone.normalized().equals(ZoneOffset.UTC) ? ZoneOffset.UTC : zone;
    Set<String> taken = new HashSet<>();
    plan.root()
        .all()
        .forEach(
            step -> {
              // The ending keeps it apart from Python's words and this file's own.
              String words = step.id().replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
              String name = words + (step.call().isPresent() ? "_task" : "_group");
              variables.put(step.id(), taken.add(name) ? name : name + variables.size());
            });
  }

  String text() {
    boolean hasHandlers = plan.root().all().anyMatch(step -> step.when() != When.SUCCESS);
    boolean hasEmptyGroup = plan.root().all().anyMatch(DagFile::isEmptyGroup);
    StringBuilder file =
        new StringBuilder("# The pipeline " + plan.name() + ", written by `tablewright airflow`.\n")
            .append("# Write it again when the pipeline's steps, parameters or retries change.\n")
            .append("from datetime import timedelta\n\nimport pendulum\n")
            .append(launch.operatorImport())
            .append(
                hasEmptyGroup || hasHandlers
                    ? "from airflow.providers.standard.operators.empty import EmptyOperator\n"
                    : "")
            .append("from airflow.sdk import DAG, Param, TaskGroup\n\n")
            .append(launch.function())
            .append("\n\nwith DAG(\n")
            .append(PythonText.lines(settings(), INDENT))
            .append(") as dag:\n");
    steps(plan.root(), When.SUCCESS, INDENT, 1, Duration.ZERO, file);
    return file + (hasHandlers ? outcome() : "");
  }

  private String outcome() {
    StringBuilder lines =
        new StringBuilder(
                INDENT
                    + "# Airflow judges a run by its last tasks. This one keeps a failure from passing for success.\n")
            .append(
                INDENT
                    + "outcome = EmptyOperator(task_id=\"run.outcome\", trigger_rule=\"none_failed\")\n");
    plan.root()
        .tasks()
        .forEach(task -> lines.append(INDENT + variables.get(task.id()) + " >> outcome\n"));
    return lines.toString();
  }

  private static String triggerRule(When when) {
    return when == When.SUCCESS
        ? ""
        : ", trigger_rule=\"" + (when == When.FAILURE ? "one_failed" : "all_done") + "\"";
  }

  private Stream<String> settings() {
    List<String> settings = new ArrayList<>();
    settings.add("dag_id=" + PythonText.string(plan.name()));
    plan.description().ifPresent(text -> settings.add("description=" + PythonText.string(text)));
    settings.add("schedule=" + plan.schedule().map(PythonText::string).orElse("None"));
    settings.add("start_date=pendulum.datetime(2025, 1, 1, tz=" + timeZone() + ")");
    settings.add("catchup=False");
    settings.add("max_active_runs=1");
    if (!plan.scalars().isEmpty()) {
      Stream<String> params =
          plan.scalars().entrySet().stream()
              .map(
                  param ->
                      PythonText.string(param.getKey())
                          + (": Param("
                              + PythonText.string(param.getValue())
                              + ", type=\"string\")"));
      settings.add("params={\n" + PythonText.lines(params, INDENT + INDENT) + INDENT + "}");
    }
    return settings.stream();
  }

  private String timeZone() {
    if (zone.equals(ZoneOffset.UTC)) {
      return "\"UTC\"";
    }
    return zone.normalized() instanceof ZoneOffset
        ? "pendulum.FixedTimezone(" + ((ZoneOffset) zone.normalized()).getTotalSeconds() + ")"
        : PythonText.string(zone.getId());
  }

  /**
   * A TaskGroup has no retries, so each task gets as many tries as its groups would give it. It has
   * no trigger rule either, so its first tasks get that.
   */
  private void steps(
      Step group, When entry, String indent, long tries, Duration delay, StringBuilder file) {
    for (Step step : group.children()) {
      FailurePolicy policy = step.policy();
      long ownTries = Math.min(tries * (policy.retries() + 1L), Integer.MAX_VALUE);
      Duration ownDelay = policy.retries() > 0 ? policy.retryDelay() : delay;
      String variable = variables.get(step.id());
      When when = step.needs().isEmpty() ? entry : step.when();
      if (step.call().isPresent()) {
        String call =
            "step("
                + PythonText.string(step.name())
                + triggerRule(when)
                + retries(ownTries - 1, ownDelay, indent);
        file.append(indent + variable + " = " + call + ")\n");
      } else {
        file.append(
            indent
                + "with TaskGroup("
                + PythonText.string(step.name())
                + ") as "
                + variable
                + ":\n");
        // An empty group would part the steps before it from those after it.
        file.append(
            isEmptyGroup(step)
                ? indent + INDENT + "EmptyOperator(task_id=\"none\"" + triggerRule(when) + ")\n"
                : "");
        steps(step, when, indent + INDENT, ownTries, ownDelay, file);
      }
    }
    for (Step step : group.children()) {
      for (String need : step.needs()) {
        Step needed =
            group.children().stream()
                .filter(other -> other.id().equals(need))
                .findAny()
                .orElseThrow();
        for (Step upstream : standingFor(needed)) {
          file.append(
              indent + variables.get(upstream.id()) + " >> " + variables.get(step.id()) + "\n");
        }
      }
    }
  }

  /**
   * Airflow links only a group's last tasks. One that runs after a failure would hide it, and one
   * that is skipped after a success would skip what follows.
   */
  private static List<Step> standingFor(Step step) {
    if (step.all().skip(1).allMatch(inner -> inner.when() == When.SUCCESS)) {
      return List.of(step);
    }
    Set<String> optional = step.optionalTasks();
    return step.all()
        .filter(
            inner ->
                inner.call().isPresent()
                    ? !optional.contains(inner.id())
                    : isEmptyGroup(inner) && inner.when() == When.SUCCESS)
        .collect(toList());
  }

  private static String retries(long retries, Duration delay, String indent) {
    if (retries == 0) {
      return ", retries=0";
    }
    Duration longest = Collections.max(List.of(delay, FailurePolicy.LONGEST_PAUSE));
    Stream<String> settings =
        Stream.of(
            "retries=" + retries,
            "retry_delay=" + PythonText.timedelta(delay),
            "retry_exponential_backoff=True",
            "max_retry_delay=" + PythonText.timedelta(longest));
    return ",\n" + PythonText.lines(settings, indent + INDENT) + indent;
  }

  private static boolean isEmptyGroup(Step step) {
    return step.call().isEmpty() && step.children().isEmpty();
  }
}
