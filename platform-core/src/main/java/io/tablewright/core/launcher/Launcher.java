package io.tablewright.core.launcher;

import io.tablewright.api.Status;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.core.commands.GlobalOptions;
import io.tablewright.core.commands.PluginsTask;
import io.tablewright.core.config.Config;
import io.tablewright.core.engine.PlatformSession;
import io.tablewright.core.engine.SparkEngine;
import io.tablewright.core.engine.SparkSettings;
import io.tablewright.core.host.Host;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.TaskCommand;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.run.RunCommand;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.storage.Documents;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.spark.launcher.SparkLauncher;

/**
 * Runs a command on a cluster, through the spark-submit of that cluster's own Spark. In client mode
 * the driver is a child of this process, and reads the same configuration, pipelines and secrets.
 * In cluster mode it is reached through a {@link DriverRelay}.
 */
public final class Launcher {
  private static final String MAIN_CLASS = "io.tablewright.core.cli.Submit";

  /** What places a driver on a node. */
  private static final Pattern FOR_REMOTE_DRIVER =
      Pattern.compile("spark\\.(?:app\\.name|(?:driver|yarn|kubernetes)\\..+)");

  /** Under these, spark-submit ends only when a driver in cluster mode has. */
  private static final Map<String, String> WAITING =
      Map.of(
          "spark.yarn.submit.waitAppCompletion", "true",
          "spark.kubernetes.submission.waitAppCompletion", "true",
          "spark.standalone.submit.waitAppCompletion", "true",
          "spark.master.rest.enabled", "false");

  private final Host host;
  private final Platform platform;
  private final Secrets secrets;
  private final Map<String, String> settings;
  private final SparkInstallation spark;
  private final DriverLog log;

  public Launcher(Host host, Platform platform, Config config, Secrets secrets) throws IOException {
    this.host = host;
    this.platform = platform;
    this.secrets = secrets;
    this.settings = config.spark();
    this.spark = new SparkInstallation(host, "--master " + settings.get(SparkSettings.MASTER));
    this.log = new DriverLog(host.err());
  }

  /** Other commands and a plan do no work, or only pass the master on, as a DAG does. */
  public static boolean isNeeded(Command command, Options options, Config config) {
    String master = config.spark().get(SparkSettings.MASTER);
    if (master == null || !SparkEngine.isCluster(master)) {
      return false;
    }
    return command instanceof RunCommand
        ? !RunCommand.isDry(options)
        : command instanceof TaskCommand && !command.name().equals(PluginsTask.NAME);
  }

  public Status run(Submission submission, Options options, Optional<String> pipeline)
      throws IOException {
    if (!"cluster".equals(settings.get(SparkLauncher.DEPLOY_MODE))) {
      return inClientMode(submission);
    }
    submission.requireLastingFiles();
    if (submission.isPipeline() && !Documents.isUri(pipeline.orElseThrow())) {
      throw TablewrightException.invalid(
          pipeline.get(),
          "in cluster mode, the driver cannot see this disk",
          "Copy the pipeline and the files it names to shared storage, and give its URI");
    }
    return inClusterMode(submission, options);
  }

  private Status inClientMode(Submission submission) throws IOException {
    SparkLauncher launcher = launcher(PlatformSession::isReadAtLaunch);
    addJars(launcher, Path::toUri);
    Process driver = start(launcher, submission);
    // Through the handle, which leaves the streams open for the driver's last words.
    try (Closeable hold = host.onShutdown(driver.toHandle()::destroy)) {
      CompletableFuture<Optional<Status>> ending =
          CompletableFuture.supplyAsync(() -> log.relay(driver.getErrorStream()));
      driver.getInputStream().transferTo(host.out());
      driver.onExit().join();
      return ending
          .join()
          .orElseThrow(
              () ->
                  unfinished(
                      driver, "Check the master, and any target before running a write again"));
    } finally {
      driver.destroy();
    }
  }

  private Status inClusterMode(Submission submission, Options options) throws IOException {

    SparkLauncher launcher =
        launcher(
            key -> PlatformSession.isReadAtLaunch(key) || FOR_REMOTE_DRIVER.matcher(key).matches());
    WAITING.forEach(launcher::setConf);
    DriverRelay relay =
        DriverRelay.create(
            platform.engine().storage(),
            platform.instance(Documents.class),
            options.find(Config.STATE));
    addJars(
        launcher.setConf(DriverRelay.SETTING, relay.toString()), jar -> relay.ship(jar).toUri());
    Optional<Path> config = GlobalOptions.localConfig(options, host.workingFolder());
    Process submit =
        start(
            launcher.redirectError(),
            config.isPresent()
                ? submission.with("--config", relay.ship(config.get()).toString())
                : submission);
    try (Closeable hold = host.onShutdown(submit.toHandle()::destroy)) {
      log.log(submit.getInputStream());
      submit.onExit().join();
      String remedy =
          "The application may still be running. Check it on the cluster, and any target before"
              + (" running a write again; then delete " + relay);
      Status status = relay.replay(log, host.out()).orElseThrow(() -> unfinished(submit, remedy));
      relay.delete(platform::say);
      return status;
    } finally {
      submit.destroy();
    }
  }

  /** The driver reads all other settings itself, so that no secret is on its command line. */
  private SparkLauncher launcher(Predicate<String> isForLaunch) {
    SparkLauncher launcher =
        new SparkLauncher(host.environment())
            .setSparkHome(spark.home().toString())
            .directory(host.workingFolder().toFile())
            .setConf("spark.app.name", "tablewright")
            .setDeployMode(settings.getOrDefault(SparkLauncher.DEPLOY_MODE, "client"))
            .setMainClass(MAIN_CLASS);
    settings.forEach(
        (key, value) -> {
          if (isForLaunch.test(key)) {
            launcher.setConf(key, withoutSecret(key, value));
          }
        });
    return launcher;
  }

  private String withoutSecret(String key, String value) {
    if (secrets.holdsSecret(value)) {
      throw TablewrightException.invalid(
          key,
          "it holds a secret, which would show on spark-submit's command line",
          "Set it in spark-defaults.conf");
    }
    return value;
  }

  private void addJars(SparkLauncher launcher, Storage.Lookup<Path, URI> place) throws IOException {
    launcher.setAppResource(place.apply(spark.jar()).toString());
    for (Path plugin : spark.plugins()) {
      launcher.addJar(place.apply(plugin).toString());
    }
    // Spark takes --jars in place of the setting, not in addition.
    Optional.ofNullable(settings.get("spark.jars")).ifPresent(launcher::addJar);
  }

  private static Process start(SparkLauncher launcher, Submission submission) throws IOException {
    Process process = launcher.addAppArgs(submission.args().toArray(new String[0])).launch();
    process.getOutputStream().close();
    return process;
  }

  private TablewrightException unfinished(Process submit, String remedy) {
    return TablewrightException.failed(
        "spark-submit",
        "it ended with status "
            + submit.exitValue()
            + " before the command did: "
            + log.complaint(),
        remedy);
  }
}
