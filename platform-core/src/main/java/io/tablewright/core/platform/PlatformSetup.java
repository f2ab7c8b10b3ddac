package io.tablewright.core.platform;

import com.google.auto.value.AutoValue;
import io.tablewright.core.config.Config;
import io.tablewright.core.engine.Reporter;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import java.time.Clock;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/** Everything that a {@link Platform} takes from outside. */
@AutoValue
public abstract class PlatformSetup {
  public abstract Plugins plugins();

  public abstract Secrets secrets();

  public abstract Config config();

  /** The caller's session. Without one, Spark is started on first use. */
  public abstract Optional<SparkSession> session();

  /** Whether that session serves nobody else, so that its settings may be changed. */
  public abstract boolean ownsSession();

  /** What relative paths are relative to, and where local state lives. */
  public abstract java.nio.file.Path workingFolder();

  public abstract Reporter reporter();

  public abstract Clock clock();

  public static Builder builder() {
    return new AutoValue_PlatformSetup.Builder()
        .workingFolder(java.nio.file.Path.of("").toAbsolutePath())
        .ownsSession(false)
        .reporter(Reporter.LOG)
        .clock(Clock.systemUTC());
  }

  /** Starts with the JVM's working folder and clock, and reports to the log. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder plugins(Plugins plugins);

    public abstract Builder secrets(Secrets secrets);

    public abstract Builder config(Config config);

    public abstract Builder session(SparkSession session);

    public abstract Builder session(Optional<SparkSession> session);

    public abstract Builder ownsSession(boolean ownsSession);

    public abstract Builder workingFolder(java.nio.file.Path workingFolder);

    public abstract Builder reporter(Reporter reporter);

    public abstract Builder clock(Clock clock);

    public abstract PlatformSetup build();
  }
}
