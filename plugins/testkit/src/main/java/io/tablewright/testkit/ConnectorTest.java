package io.tablewright.testkit;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.core.config.ConfigFile;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.PlatformSetup;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs the contracts on the real platform, with the plugins on the class path and a local Spark.
 */
public abstract class ConnectorTest implements Subject {
  private final List<Platform> runs = new ArrayList<>();
  private @Nullable Path folder;

  /** JUnit makes one for each test. */
  protected ConnectorTest() {}

  @BeforeEach
  final void takeFolder(@TempDir Path temporary) {
    folder = temporary;
  }

  @AfterEach
  final void endRuns() {
    runs.forEach(Platform::close);
  }

  @Override
  public final Path folder() {
    return requireNonNull(folder);
  }

  /** Override it if the connector needs settings in the session. */
  public SparkSession spark() {
    return SparkSession.builder()
        .master("local[2]")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.shuffle.partitions", 2)
        .getOrCreate();
  }

  @Override
  public final Context newRun() throws IOException {
    Files.writeString(folder().resolve(ConfigFile.DEFAULT_NAME), configuration());
    Platform run = Platform.start(setup(folder()).session(spark()).build());
    runs.add(run);
    return run;
  }

  static PlatformSetup.Builder setup(Path folder) {
    Plugins plugins = Plugins.discover();
    Secrets secrets = new Secrets(System.getenv(), folder);
    return PlatformSetup.builder()
        .plugins(plugins)
        .secrets(secrets)
        .config(new ConfigFile(folder.resolve(ConfigFile.DEFAULT_NAME), plugins, secrets).read())
        .workingFolder(folder);
  }
}
