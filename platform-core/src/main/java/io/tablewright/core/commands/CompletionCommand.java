package io.tablewright.core.commands;

import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.Job;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Prints the script that completes commands, options and choices in bash. */
final class CompletionCommand implements Command {
  private final Commands commands;

  CompletionCommand(Commands commands) {
    this.commands = commands;
  }

  @Override
  public String name() {
    return "completion";
  }

  @Override
  public String summary() {
    return "Print the bash completion script for the installed tasks.";
  }

  @Override
  public List<String> examples() {
    return List.of("completion > ~/.local/share/bash-completion/completions/tablewright");
  }

  @Override
  public Job job(Options options) {
    return (platform, reports) -> {
      CommandSpec root = CommandSpec.create().name("tablewright");
      commands
          .all()
          .forEach(
              command -> root.addSubcommand(command.name(), new CommandParser(command).spec()));
      return Result.builder().text(AutoComplete.bash(root.name(), new CommandLine(root))).build();
    };
  }
}
