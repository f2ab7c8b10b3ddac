package io.tablewright.core.plan;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.api.option.Syntax;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.option.Faults;
import io.tablewright.core.option.OptionCheck;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.table.Connections;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A task, and the options that a step gives it. */
public final class TaskCall {
  /** The fact that stands for a reference that was already reported as wrong. */
  static final String FAULTY = "?";

  private final TaskFactory factory;
  private final List<Option<?>> declared;
  private final Map<String, List<Template>> given;

  TaskCall(TaskFactory factory, List<Option<?>> declared, Map<String, List<Template>> given) {
    this.factory = factory;
    this.declared = declared;
    this.given = given;
  }

  static boolean isSecretReference(String name) {
    return name.startsWith("env:") || name.startsWith("file:");
  }

  public TaskFactory factory() {
    return factory;
  }

  /** The checked options, with the values of this run in them. */
  public Options options(RunValues facts, Secrets secrets) {
    Faults faults = new Faults();
    Options options = check(facts, secrets, (key, fault) -> faults.add(fault));
    faults.throwIfAny(factory.name());
    return options;
  }

  /** Finds all that is wrong with the options before the run's own values are known. */
  void validate(Connections connections, Secrets secrets, BiConsumer<String, String> faults) {
    Set<String> faulty = new HashSet<>();
    given.forEach(
        (key, texts) -> {
          if (unresolved(texts).toString().contains(RunValues.UNRESOLVED.get(FAULTY))) {
            faulty.add(key);
          }
        });
    BiConsumer<String, String> once =
        (key, fault) -> {
          if (faulty.add(key)) {
            faults.accept(key, fault);
          }
        };
    Options options = check(RunValues.SAMPLES, secrets, once);
    for (Option<?> option : declared) {
      if (option.is(Trait.TABLE)) {
        for (String table : options.texts(option)) {
          reporting(option.name(), once, () -> connections.check(table));
        }
      }
    }
    if (faulty.isEmpty()) {
      reporting("", faults, () -> factory.create(options));
    }
  }

  /** The options for people, with secrets left out and a name for what only the run will know. */
  public Map<String, List<String>> describe(LocalDate date) {
    RunValues facts = name -> name.equals(RunValues.DATE) ? date.toString() : "<" + name + ">";
    Map<String, List<String>> shown = new LinkedHashMap<>();
    given.forEach(
        (key, texts) -> {
          try {
            shown.put(key, isSecret(key) ? List.of("***") : render(key, facts));
          } catch (IllegalArgumentException standInDoesNotFit) {
            shown.put(key, unresolved(texts));
          }
        });
    return shown;
  }

  /** The options that hold secrets, or all others, with the run's values left as references. */
  Map<String, List<String>> written(boolean secret) {
    Map<String, List<String>> written = new TreeMap<>();
    given.forEach(
        (key, texts) -> {
          if (isSecret(key) == secret) {
            written.put(key, unresolved(texts));
          }
        });
    return written;
  }

  private Options check(RunValues facts, Secrets secrets, BiConsumer<String, String> faults) {
    Map<String, List<String>> texts = new LinkedHashMap<>();
    given.forEach(
        (key, templates) -> {
          try {
            texts.put(key, render(key, facts));
          } catch (IllegalArgumentException wrong) {
            faults.accept(key, key + ": " + wrong.getMessage() + ".");
            texts.put(key, unresolved(templates));
          }
        });
    return new OptionCheck(secrets).check(declared, texts, faults);
  }

  private List<String> render(String key, RunValues facts) {
    Optional<Option<?>> option = option(key);
    Syntax syntax = option.map(Option::syntax).orElse(Syntax.PLAIN);
    // The parts of a path are paths in turn, but a value in SQL is no SQL.
    boolean isPath = option.filter(o -> o.is(Trait.PATH) || o.is(Trait.TABLE)).isPresent();
    RunValues guarded =
        name -> {
          if (!isSecretReference(name)) {
            return facts.get(name);
          }
          if (option.isPresent() && !isSecret(key)) {
            throw new IllegalArgumentException(
                "${" + name + "} is a secret, which this option would show. Use a parameter");
          }
          return RunValues.UNRESOLVED.get(name);
        };
    return given.getOrDefault(key, List.of()).stream()
        .map(text -> text.render(syntax, isPath ? syntax : Syntax.PLAIN, guarded))
        .collect(toList());
  }

  private boolean isSecret(String key) {
    return option(key).filter(option -> option.is(Trait.SECRET)).isPresent();
  }

  private Optional<Option<?>> option(String key) {
    return declared.stream().filter(option -> option.name().equals(key)).findFirst();
  }

  private static List<String> unresolved(List<Template> texts) {
    return texts.stream().map(text -> text.plain(RunValues.UNRESOLVED)).collect(toList());
  }

  private static void reporting(String key, BiConsumer<String, String> faults, Runnable check) {
    try {
      check.run();
    } catch (TablewrightException fault) {
      faults.accept(key, TablewrightException.describe(fault));
    }
  }
}
