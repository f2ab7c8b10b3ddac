package io.tablewright.core;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.core.config.Config;
import io.tablewright.core.config.ConfigFile;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.Job;
import io.tablewright.core.job.TaskCommand;
import io.tablewright.core.option.OptionCheck;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.PlatformSetup;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.run.RunCommand;
import io.tablewright.core.secret.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs tasks from Java, Scala or a notebook, on the caller's own session. It never exits the JVM or
 * stops the session.
 *
 * <pre>{@code
 * Dataset<Row> counts = Tablewright.on(spark).run("count", Map.of("tables", "hive:*")).rows();
 * }</pre>
 */
public final class Tablewright {
  private final SparkSession spark;
  private final Plugins plugins;
  private final Secrets secrets;
  private final Config config;

  private Tablewright(SparkSession spark, Plugins plugins, Secrets secrets, Config config) {
    this.spark = spark;
    this.plugins = plugins;
    this.secrets = secrets;
    this.config = config;
  }

  public static Tablewright on(SparkSession spark) {
    Secrets secrets = new Secrets(System.getenv(), java.nio.file.Path.of(""));
    return new Tablewright(spark, Plugins.discover(), secrets, Config.EMPTY);
  }

  /** The same, with the connections of a configuration file on this machine. */
  public Tablewright withConfig(String file) {
    Config read = new ConfigFile(java.nio.file.Path.of(file), plugins, secrets).read();
    return new Tablewright(spark, plugins, secrets, read);
  }

  /**
   * Runs a pipeline. Its rows are its steps. Interrupting the thread stops it cleanly. For options
   * such as {@code resume} and {@code state}, pass {@code "run"} to {@link #run}.
   *
   * @param params values, or collections of values, by the names of the pipeline's parameters
   * @throws TablewrightException if the pipeline is wrong, in which case no step has run
   */
  public Run runPipeline(String file, Map<String, ?> params) {
    try (CallerValues values = new CallerValues(spark)) {
      List<String> pairs = new ArrayList<>();
      params.forEach(
          (name, value) -> values.texts(value).forEach(text -> pairs.add(name + "=" + text)));
      return run(RunCommand.NAME, Map.of("pipeline", file, "param", pairs));
    }
  }

  /**
   * Runs a task, or with the name {@code run} a pipeline.
   *
   * @param options values, or collections of values, under the names that the command line uses. A
   *     {@link Dataset} can stand for any table that is read
   * @throws TablewrightException if the task ends without a result
   */
  public Run run(String task, Map<String, ?> options) {
    try (CallerValues values = new CallerValues(spark)) {
      Map<String, List<String>> given = new LinkedHashMap<>();
      options.forEach((name, value) -> given.put(name, values.texts(value)));
      return execute(task, given);
    }
  }

  private Run execute(String task, Map<String, List<String>> given) {
    Command verb =
        task.equals(RunCommand.NAME)
            ? new RunCommand()
            : new TaskCommand(plugins.task(task), plugins);
    Job job = verb.job(new OptionCheck(secrets).require(task, verb.options(), given));
    PlatformSetup setup =
        PlatformSetup.builder()
            .plugins(plugins)
            .secrets(secrets)
            .config(config)
            .session(spark)
            .build();
    try (Platform platform = Platform.start(setup)) {
      Result result;
      do {
        result = job.run(platform, report -> {});
      } while (job.awaitNextRound());
      return new Run(spark, result);
    }
  }

  /** What a task returned. */
  public static final class Run {
    private final SparkSession spark;
    private final Result result;

    private Run(SparkSession spark, Result result) {
      this.spark = spark;
      this.result = result;
    }

    public Status status() {
      return result.status();
    }

    public Map<String, Number> summary() {
      return result.summary();
    }

    /** Why the status is not {@link Status#OK}. */
    public Optional<String> message() {
      return result.message();
    }

    public Dataset<Row> rows() {
      return dataset(result.rows());
    }

    /** Further tables that the task returned, such as samples, by name. */
    public Map<String, Dataset<Row>> extras() {
      Map<String, Dataset<Row>> extras = new LinkedHashMap<>();
      result.extras().forEach((name, rows) -> extras.put(name, dataset(rows)));
      return extras;
    }

    private Dataset<Row> dataset(Rows rows) {
      List<Row> values = new ArrayList<>();
      rows.values().forEach(values::add);
      return spark.createDataFrame(values, rows.schema());
    }
  }
}
