package io.tablewright.core.commands;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.core.job.Command;
import io.tablewright.core.option.Faults;
import io.tablewright.core.option.OptionCheck;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.secret.Secrets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** One command: its flags and its help page, both from its declarations. */
public final class CommandParser {
  private static final Pattern LOOKS_LIKE_FLAG = Pattern.compile("--?[A-Za-z][\\w-]*(=.*)?");

  private final Command command;
  private final List<Option<?>> own;
  private final List<Option<?>> options;

  CommandParser(Command command) {
    this.command = command;
    this.own = command.options();
    Set<String> names = new HashSet<>();
    this.options =
        Stream.concat(own.stream(), GlobalOptions.ALL.stream())
            .filter(option -> names.add(option.name()))
            .collect(toList());
  }

  public static boolean asksForHelp(List<String> args) {
    return args.stream()
        .takeWhile(arg -> !arg.equals("--"))
        .anyMatch(arg -> arg.equals("--help") || arg.equals("-h"));
  }

  public Command command() {
    return command;
  }

  CommandSpec spec() {
    return specOf(specs());
  }

  /** The options for core: where a task has its own {@code --output}, that is the task's alone. */
  public Options global(Options parsed) {
    Options global = parsed;
    for (Option<?> option : own) {
      global = GlobalOptions.ALL.contains(option) ? global : global.without(option);
    }
    return global;
  }

  public Options parse(List<String> args, Secrets secrets) {
    Map<Option<?>, ArgSpec> specs = specs();
    CommandSpec spec = specOf(specs);
    spec.parser()
        .collectErrors(true)
        .unmatchedArgumentsAllowed(true)
        .unmatchedOptionsArePositionalParams(true)
        .overwrittenOptionsAllowed(true)
        .expandAtFiles(false);
    // SQL may start with a comment, so only what has the shape of a flag is taken for one.
    Faults faults = new Faults();
    List<String> known = withoutUnknownFlags(args, spec, faults);
    ParseResult parsed = new CommandLine(spec).parseArgs(known.toArray(new String[0]));
    parsed.errors().forEach(error -> faults.add(error.getMessage() + "."));
    parsed.unmatched().forEach(arg -> faults.add("'" + arg + "' is one argument too many."));
    Map<String, List<String>> given = new LinkedHashMap<>();
    specs.forEach((option, flag) -> given.put(option.name(), flag.stringValues()));
    Options checked =
        new OptionCheck(secrets, CommandParser::spelling)
            .check(options, given, (key, fault) -> faults.add(fault));
    faults.throwIfAny(command.name());
    return checked;
  }

  public String help() {
    CommandSpec spec = spec();
    spec.usageMessage()
        .description(escaped(command.summary()), "")
        .customSynopsis(synopsis())
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(32);
    String examples =
        command.examples().stream()
            .map(example -> "  tablewright " + example + "\n")
            .collect(joining());
    return new CommandLine(spec).getUsageMessage(CommandLine.Help.Ansi.OFF)
        + (examples.isEmpty() ? "" : "\nExamples:\n" + examples);
  }

  private List<String> withoutUnknownFlags(List<String> args, CommandSpec spec, Faults faults) {
    List<String> known = new ArrayList<>();
    boolean flagsEnded = false;
    boolean isValue = false;
    for (String arg : args) {
      String name = arg.split("=", 2)[0];
      OptionSpec flag = spec.optionsMap().get(name);
      if (!flagsEnded && !isValue && flag == null && LOOKS_LIKE_FLAG.matcher(arg).matches()) {
        faults.add(
            name + " is not known. " + Spelling.hint(name, spec.optionsMap().keySet()) + ".");
      } else {
        known.add(arg);
      }
      flagsEnded |= arg.equals("--");
      isValue = !isValue && flag != null && arg.equals(name) && flag.arity().min() > 0;
    }
    return known;
  }

  private CommandSpec specOf(Map<Option<?>, ArgSpec> specs) {
    CommandSpec spec = CommandSpec.create().name(command.name());
    specs.values().forEach(spec::add);
    return spec;
  }

  private Map<Option<?>, ArgSpec> specs() {
    Map<Option<?>, ArgSpec> specs = new LinkedHashMap<>();
    int position = 0;
    for (Option<?> option : options) {
      String description = escaped(describe(option));
      List<String> choices = option.is(Trait.CHOICE) ? option.choices() : null;
      if (option.is(Trait.POSITIONAL)) {
        boolean many = option.is(Trait.REPEATED);
        specs.put(
            option,
            PositionalParamSpec.builder()
                .index(position++ + (many ? "..*" : ""))
                .arity(many ? "0..*" : "0..1")
                .type(many ? String[].class : String.class)
                .paramLabel(spelling(option))
                .hideParamSyntax(true)
                .description(description)
                .completionCandidates(choices)
                .build());
      } else {
        specs.put(
            option,
            OptionSpec.builder(spelling(option))
                .type(option.is(Trait.FLAG) ? boolean.class : String[].class)
                .arity(option.is(Trait.FLAG) ? "0" : "1")
                .paramLabel(option.label())
                .description(description)
                .completionCandidates(choices)
                .build());
      }
    }
    return specs;
  }

  private String synopsis() {
    StringJoiner line = new StringJoiner(" ", "tablewright " + command.name() + " ", "");
    for (Option<?> option : options) {
      if (option.is(Trait.POSITIONAL)) {
        line.add(spelling(option));
      } else if (option.is(Trait.REQUIRED)) {
        line.add(spelling(option) + " " + option.label());
      }
    }
    return line.add("[OPTIONS]").toString();
  }

  private static String describe(Option<?> option) {
    List<String> fallback = option.fallback().orElse(List.of());
    return fallback.isEmpty() || option.is(Trait.FLAG)
        ? option.description()
        : option.description() + " Default: " + String.join(",", fallback) + ".";
  }

  private static String spelling(Option<?> option) {
    return option.is(Trait.POSITIONAL)
        ? option.label() + (option.is(Trait.REPEATED) ? "..." : "")
        : "--" + option.name();
  }

  /** Picocli reads help text as a format string with variables. */
  private static String escaped(String text) {
    return text.replace("%", "%%").replace("${", "$${");
  }
}
