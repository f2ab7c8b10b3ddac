package io.tablewright.core.launcher;

import io.tablewright.api.Status;
import io.tablewright.core.engine.PlatformSession;
import io.tablewright.core.engine.Reporter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * In cluster mode, YARN starts an application again after any failure, a refusal included. Empty
 * files in its staging folder, which lasts until the last attempt, tell how far the others came.
 */
public final class YarnAttempts {
  private final String application;
  private final FileSystem files;
  private final Path staging;

  YarnAttempts(String application, FileSystem files, Path staging) {
    this.application = application;
    this.files = files;
    this.staging = staging;
  }

  /** Present if this process is an application master. */
  public static Optional<YarnAttempts> ofThisProcess() throws IOException {
    String application = System.getProperty("spark.yarn.app.id");
    String folder = System.getenv("SPARK_YARN_STAGING_DIR");
    if (application == null || folder == null) {
      return Optional.empty();
    }
    Path staging = new Path(folder);
    return Optional.of(
        new YarnAttempts(application, staging.getFileSystem(PlatformSession.hadoop()), staging));
  }

  /** Runs the command, unless that could repeat a write or replace an earlier attempt's result. */
  public Status run(
      Submission submission, Function<List<String>, Status> command, Reporter reporter)
      throws IOException {
    for (Status earlier : List.of(Status.OK, Status.REFUSED, Status.INVALID)) {
      if (files.exists(mark(earlier.name()))) {
        reporter.say("An earlier attempt ended so, and is not repeated. Its log has the result.");
        return earlier;
      }
    }
    boolean isFirst = files.createNewFile(mark("begun"));
    if (!isFirst && !submission.isResumable()) {
      reporter.say(
          "An earlier attempt failed and may have written, so it is not repeated. Read its log,"
              + " check the target, and submit again. A pipeline would carry on by itself.");
      return Status.FAILED;
    }
    Status status =
        command.apply(
            submission.isResumable() ? submission.resumableAs(application) : submission.args());
    if (status != Status.FAILED) {
      files.createNewFile(mark(status.name()));
    }
    return status;
  }

  private Path mark(String name) {
    return new Path(staging, "tablewright-" + name);
  }
}
