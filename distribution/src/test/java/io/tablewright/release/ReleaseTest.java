package io.tablewright.release;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tablewright.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("ci")
class ReleaseTest {
  @Test
  void runsTheNightlyExampleTwice() throws Exception {
    Path folder = Release.workingFolder();

    for (int night = 0; night < 2; night++) {
      Run run =
          Release.bash(folder, "tablewright run docs/examples/nightly.yaml --format json").ok();
      assertThat(run.columns("status")).isNotEmpty().containsOnly("ok");
    }
  }

  @Test
  void holdsCompletionAndSchemas() throws Exception {
    String complete =
        "set +u; source '%s/completion/tablewright.bash'; complete -p tablewright"
            .formatted(Release.home());

    assertThat(Release.bash(Release.workingFolder(), complete).ok().out()).contains("-F");
    for (String kind : List.of("pipeline", "config")) {
      assertThat(
              new ObjectMapper()
                  .readTree(Release.home().resolve("schemas/" + kind + ".json").toFile())
                  .has("$schema"))
          .isTrue();
    }
  }
}
