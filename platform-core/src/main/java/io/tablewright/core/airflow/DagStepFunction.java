package io.tablewright.core.airflow;

import io.tablewright.api.option.Options;
import io.tablewright.core.plan.Plan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The part of a DAG file that says how one step is started: the function {@code step}. */
final class DagStepFunction {
  /** Airflow raises max_tries when a person clears a task, so this starts from 1 again. */
  private static final String ATTEMPT =
      "{{ [ti.try_number - ti.max_tries + task.retries, 1] | max }}";

  private final Options options;
  private final Path workingFolder;
  private final List<String> fixed;
  private final Plan plan;

  /** Takes the arguments that are the same for every run, beginning with the pipeline's file. */
  DagStepFunction(Options options, Path workingFolder, List<String> fixed, Plan plan) {
    this.options = options;
    this.workingFolder = workingFolder;
    this.fixed = fixed;
    this.plan = plan;
  }

  private boolean isBash() {
    return options.get(AirflowCommand.OPERATOR) == AirflowCommand.Operator.BASH;
  }

  String operatorImport() {
    return isBash()
        ? "from airflow.providers.standard.operators.bash import BashOperator\n"
        : "from airflow.providers.apache.spark.operators.spark_submit import SparkSubmitOperator\n";
  }

  String function() {
    return "# The steps of one DAG run share one Tablewright run, and through it their numbers.\n"
        + "ARGUMENTS = [\n"
        + PythonText.lines(arguments(), "    ")
        + "]\n\n\n"
        + "def step(task_id, **settings):\n"
        + (isBash() ? bash() : sparkSubmit());
  }

  private Stream<String> arguments() {
    List<String> arguments = new ArrayList<>(List.of("\"run\""));
    fixed.forEach(text -> arguments.add(PythonText.untemplated(text)));
    for (String name : plan.scalars().keySet()) {
      arguments.add(PythonText.string("--param=" + name + "={{ params['" + name + "'] }}"));
    }
    arguments.add("\"--step={{ task.task_id }}\"");
    arguments.add("\"--run-id={{ run_id }}\"");
    arguments.add("\"--date={{ (dag_run.logical_date or dag_run.run_after).isoformat() }}\"");
    arguments.add(PythonText.string("--attempt=" + ATTEMPT));
    return arguments.stream();
  }

  private String bash() {
    return "    # Values reach the command through its environment, so the shell never reads them.\n"
        + ("    words = [" + PythonText.untemplated(options.get(AirflowCommand.COMMAND)))
        + ", *ARGUMENTS]\n"
        + "    env = {f\"TABLEWRIGHT_ARG_{i}\": word for i, word in enumerate(words)}\n"
        + "    return BashOperator(\n"
        + "        task_id=task_id,\n"
        + "        bash_command=\"exec \" + \" \".join(f'\"${name}\"' for name in env),\n"
        + "        env=env,\n"
        + "        append_env=True,\n"
        + ("        cwd=" + PythonText.untemplated(workingFolder.toString()) + ",\n")
        + "        do_xcom_push=False,\n"
        + "        **settings,\n"
        + "    )\n";
  }

  private String sparkSubmit() {
    return "    return SparkSubmitOperator(\n"
        + "        task_id=task_id,\n"
        + ("        name=\"" + plan.name() + ".{{ task.task_id }}\",\n")
        + ("        conn_id=" + PythonText.string(options.get(AirflowCommand.CONN_ID)) + ",\n")
        + ("        application=" + PythonText.untemplated(options.get(AirflowCommand.JAR)) + ",\n")
        + "        application_args=ARGUMENTS,\n"
        + "        **settings,\n"
        + "    )\n";
  }
}
