package io.tablewright.core.plan;

/** What a pipeline can refer to that is not known before it runs. */
@FunctionalInterface
public interface RunValues {
  String DATE = "run.date";
  String ID = "run.id";

  // These three are about the steps that the referring one waits for.
  String STATUS = "run.status";
  String FAILED_STEPS = "run.failed_steps";
  String FAILURES = "run.failures";

  /** Begins {@code steps.ID.NUMBER}, in which the id is the step's full one. */
  String STEPS = "steps.";

  /** Each reference as it is written. */
  RunValues UNRESOLVED = name -> "${" + name + "}";

  /** Values of the right form, to check options with before any step has run. */
  RunValues SAMPLES = name -> name.equals(DATE) ? "2000-01-01" : "1";

  /**
   * The value of a reference.
   *
   * @throws IllegalArgumentException saying why there is none
   */
  String get(String name);
}
