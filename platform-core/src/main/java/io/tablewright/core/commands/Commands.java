package io.tablewright.core.commands;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.inject.Guice;
import com.google.inject.Provider;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.core.job.Command;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plugin.Plugins;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Every command: one for each installed task, and core's own. */
public final class Commands {
  private final SortedMap<String, Provider<Command>> byName;

  @Inject
  Commands(Map<String, Provider<Command>> byName) {
    this.byName = new TreeMap<>(byName);
  }

  public static Commands of(Plugins plugins) {
    return Guice.createInjector(new CommandsModule(plugins)).getInstance(Commands.class);
  }

  /** The options that every command takes beside its own. */
  public static List<Option<?>> globalOptions() {
    return GlobalOptions.ALL;
  }

  /** In the order of their names. */
  public List<Command> all() {
    return names().stream().map(this::command).collect(toList());
  }

  public CommandParser named(String name) {
    if (!names().contains(name)) {
      throw TablewrightException.invalid(
          name,
          name.startsWith("-") ? "options go after the command" : "there is no such command",
          Spelling.hint(name, names()));
    }
    return new CommandParser(command(name));
  }

  private Set<String> names() {
    return byName.keySet();
  }

  private Command command(String name) {
    return requireNonNull(byName.get(name)).get();
  }

  public String help() {
    StringBuilder help = new StringBuilder("Usage: tablewright COMMAND [OPTIONS]\n");
    help.append("Table chores for a lakehouse, without silent loss.\n\nCommands:\n");
    int width = names().stream().mapToInt(String::length).max().orElse(0) + 2;
    List<Command> commands = all();
    for (Command command : commands) {
      String name = command.name();
      help.append("  " + name + " ".repeat(width - name.length()) + command.summary() + "\n");
    }
    help.append("\nExamples:\n");
    commands.stream()
        .flatMap(command -> command.examples().stream().limit(1))
        .forEach(example -> help.append("  tablewright " + example + "\n"));
    return help.append("\n'tablewright COMMAND --help' shows a command's options.\n")
        .append("Exit status: 0 done, 1 the data said no, 2 wrong call or input, 3 a failure.\n")
        .toString();
  }
}
