package io.tablewright.release;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.api.Plugin;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.task.TableAccess;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.commands.Commands;
import io.tablewright.core.job.Command;
import io.tablewright.core.plan.FailurePolicy;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Keeps docs/options.md equal to the declarations. {@code -Dtablewright.update} rewrites it. */
class OptionReferenceTest {
  private final StringBuilder page = new StringBuilder();

  @Test
  void theReferenceIsWhatThePluginsDeclare() throws IOException {
    // Not the plugins that only tests have.
    Plugins plugins =
        new Plugins(
            ServiceLoader.load(Plugin.class).stream()
                .filter(
                    plugin ->
                        plugin
                            .type()
                            .getName()
                            .matches("io\\.tablewright\\.(?!e2e|example|benchmark).*"))
                .map(ServiceLoader.Provider::get)
                .toList());
    page.append(
        """
        # Options

        Generated from the declarations by `./mvnw verify -Dtest=OptionReferenceTest -Dtablewright.update`.
        In a pipeline step and the Java API, an option has the same name, without its dashes.
        """);
    section("Every command", "", Commands.globalOptions(), "--");
    for (Command verb : Commands.of(plugins).all()) {
      TaskFactory task =
          plugins.tasks().stream()
              .filter(each -> each.name().equals(verb.name()))
              .findAny()
              .orElse(null);
      section(
          verb.name(),
          verb.summary() + (task == null ? "" : shared(task.access())),
          task == null ? verb.options() : task.options(),
          "--");
    }
    section(
        "A pipeline's step",
        "Beside the keys in [pipelines](pipelines.md).",
        FailurePolicy.OPTIONS,
        "");
    section(
        "Reading",
        "For commands that read tables.",
        declared(plugins, ConnectorFactory::readOptions),
        "--");
    section(
        "Writing",
        "For commands that write tables.",
        declared(plugins, ConnectorFactory::writeOptions),
        "--");
    for (ConnectorFactory connector : plugins.connectors()) {
      section(
          "Connections of type " + connector.name(), connector.summary(), connector.options(), "");
    }

    Path file = Shell.ROOT.resolve("docs/options.md");
    if (System.getProperty("tablewright.update") != null) {
      Files.writeString(file, page);
    }
    assertThat(Files.readString(file)).isEqualTo(page.toString());
  }

  private static List<Option<?>> declared(
      Plugins plugins, Function<ConnectorFactory, List<Option<?>>> options) {
    Map<String, Option<?>> byName = new LinkedHashMap<>();
    plugins
        .connectors()
        .forEach(
            connector ->
                options
                    .apply(connector)
                    .forEach(option -> byName.putIfAbsent(option.name(), option)));
    return List.copyOf(byName.values());
  }

  private static String shared(TableAccess access) {
    String sides =
        access.sides().stream().map(side -> "`--" + side + "-…`").collect(joining(" or "));
    return (access.reads()
            ? " It takes the [reading](#reading) options"
                + (sides.isEmpty() ? "." : ", also as " + sides + ".")
            : "")
        + (access.writes() ? " It takes the [writing](#writing) options." : "");
  }

  private void section(String title, String summary, List<Option<?>> options, String dashes) {
    page.append("\n## " + title + "\n" + (summary.isEmpty() ? "" : "\n" + summary + "\n"));
    page.append(options.isEmpty() ? "" : "\n| Option | Meaning | Default |\n|---|---|---|\n");
    for (Option<?> option : options) {
      String value =
          (option.is(Trait.FLAG) ? "" : " " + option.label())
              + (option.is(Trait.REPEATED) ? "…" : "");
      String name =
          option.is(Trait.POSITIONAL)
              ? "`" + value.strip() + "` (`" + option.name() + "`)"
              : "`" + dashes + option.name() + value + "`";
      String fallback =
          option.is(Trait.REQUIRED)
              ? "required"
              : option.is(Trait.FLAG) ? "" : String.join(",", option.fallback().orElse(List.of()));
      page.append(
          Stream.of(name, option.description().replace("*", "\\*"), fallback)
              .map(cell -> cell.replace("|", "\\|"))
              .collect(joining(" | ", "| ", " |\n")));
    }
  }
}
