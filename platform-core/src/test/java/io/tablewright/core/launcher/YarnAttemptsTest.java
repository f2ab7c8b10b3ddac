package io.tablewright.core.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.Status;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class YarnAttemptsTest {
  private final List<String> ran = new ArrayList<>();
  @TempDir Path staging;

  @ParameterizedTest
  @EnumSource(Status.class)
  void commandRunsOnceAndEveryAttemptEndsAlike(Status first) throws IOException {
    assertThat(attempt("convert a.csv --to t --mode append", first)).isEqualTo(first);
    assertThat(attempt("convert a.csv --to t --mode append", Status.OK)).isEqualTo(first);
    assertThat(ran).hasSize(1);
  }

  @Test
  void failedPipelineCarriesOnTheSameRun() throws IOException {
    attempt("run p.yaml", Status.FAILED);
    assertThat(attempt("run p.yaml", Status.OK)).isEqualTo(Status.OK);
    assertThat(ran).containsExactly("run --run-id=app_1 p.yaml", "run --run-id=app_1 p.yaml");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"run p.yaml --resume", "run p.yaml --run-id mine", "run p.yaml --every=1h"})
  void runThatTheUserChoseIsKept(String line) throws IOException {
    attempt(line, Status.OK);
    assertThat(ran).containsExactly(line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run p.yaml --step=load --run-id=x", "run p.yaml --rerun load"})
  void stepAskedForByNameIsNotRunTwice(String line) throws IOException {
    attempt(line, Status.FAILED);
    assertThat(attempt(line, Status.OK)).isEqualTo(Status.FAILED);
    assertThat(ran).containsExactly(line);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run p.yaml", "run p.yaml --state runs", "count t --output=/tmp/r.json"})
  void filesThatWouldGoWithTheDriverAreRefused(String line) {
    assertThatThrownBy(submission(line)::requireLastingFiles)
        .hasMessageContaining("lost with the driver");
  }

  private Status attempt(String line, Status ending) throws IOException {
    FileSystem files = FileSystem.getLocal(new Configuration());
    return new YarnAttempts("app_1", files, new org.apache.hadoop.fs.Path(staging.toUri()))
        .run(
            submission(line),
            args -> {
              ran.add(String.join(" ", args));
              return ending;
            },
            message -> {});
  }

  private static Submission submission(String line) {
    return new Submission(List.of(line.split(" ")));
  }
}
