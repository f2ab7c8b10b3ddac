package io.tablewright.core.airflow;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.config.Config;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.Job;
import io.tablewright.core.run.RunCommand;
import java.util.List;

/** Declares the airflow command. */
public final class AirflowCommand implements Command {
  /** How a DAG's tasks start Tablewright. */
  enum Operator {
    BASH,
    SPARK_SUBMIT
  }

  static final Option<Operator> OPERATOR =
      Option.choice("operator", Operator.class, "How the DAG's tasks start Tablewright.")
          .withDefault("bash");
  static final Option<String> COMMAND =
      Option.text("command", "PATH", "For bash: the tablewright command on Airflow's workers.")
          .path()
          .withDefault("tablewright");
  static final Option<String> JAR =
      Option.text("jar", "URI", "For spark-submit: Tablewright's jar.").path();
  static final Option<String> CONN_ID =
      Option.text("conn-id", "ID", "For spark-submit: Airflow's connection to Spark.")
          .withDefault("spark_default");

  private final List<Option<?>> passedOn;

  /** Takes those options of every command that are meant for the DAG's tasks. */
  public AirflowCommand(List<Option<?>> passedOn) {
    this.passedOn = passedOn;
  }

  @Override
  public String name() {
    return "airflow";
  }

  @Override
  public String summary() {
    return "Print a pipeline as an Airflow 3 DAG, with a task for each step.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(RunCommand.PIPELINE, RunCommand.PARAM, OPERATOR, COMMAND, JAR, CONN_ID);
  }

  @Override
  public List<String> examples() {
    return List.of(
        "airflow nightly.yaml > dags/nightly.py",
        "airflow hdfs:///etl/nightly.yaml --operator spark-submit --jar hdfs:///etl/tablewright.jar"
            + " --state hdfs:///etl/state");
  }

  @Override
  public Job job(Options options) {
    if (options.get(OPERATOR) == Operator.SPARK_SUBMIT
        && !(options.has(JAR) && options.has(Config.STATE))) {
      throw TablewrightException.invalid(
          "--operator spark-submit",
          "it needs Tablewright's jar, and storage that all drivers see",
          "Pass --jar and --state");
    }
    return (platform, reports) ->
        platform.run(context -> platform.instance(DagWriter.class).write(options, passedOn));
  }
}
