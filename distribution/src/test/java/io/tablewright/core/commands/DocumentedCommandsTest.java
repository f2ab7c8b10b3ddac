package io.tablewright.core.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import io.tablewright.testing.Manual;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the commands that need a service, and those on help pages, to the declarations. */
class DocumentedCommandsTest {
  private static final Commands COMMANDS = Commands.of(Plugins.discover());

  static List<List<String>> inTheManual() throws IOException {
    List<List<String>> commands = new ArrayList<>();
    for (String page : Manual.pages().toList()) {
      commands.addAll(Manual.commandsForAService(page));
    }
    return commands;
  }

  static Stream<List<String>> onHelpPages() {
    return COMMANDS.all().stream()
        .flatMap(command -> command.examples().stream())
        .map(Manual::words);
  }

  @ParameterizedTest
  @MethodSource({"inTheManual", "onHelpPages"})
  void itsOptionsExistAndFitTogether(List<String> words) {
    assertThatCode(() -> check(words)).as("%s", words).doesNotThrowAnyException();
  }

  @Test
  void commandsUnderSparkSubmitAreFoundAndAMisspeltOneFails() throws IOException {
    assertThat(Manual.commandsForAService("docs/yarn-and-kubernetes.md"))
        .anyMatch(words -> words.get(0).equals("run") && words.contains("--state"));
    assertThatThrownBy(() -> check(Manual.words("diff a b --kye id")))
        .hasMessageContaining("--key");
  }

  private static void check(List<String> words) {
    Secrets secrets =
        new Secrets(
            Map.of("API_TOKEN", "s3cr3t", "WEBHOOK_URL", "https://example.com/hook"), Shell.ROOT);
    CommandParser command = COMMANDS.named(words.get(0));
    command.command().job(command.parse(words.subList(1, words.size()), secrets));
  }
}
