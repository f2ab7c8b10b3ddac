package io.tablewright.core.table;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tables;
import io.tablewright.api.task.TaskFactory;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/** Refuses a connector's option where no table of a call would look at it. */
public final class EffectCheck {
  private final Connections connections;
  private final TaskFactory task;
  private final Options options;

  /** By what the user wrote, as the task finds them. */
  private final Map<String, List<Table>> found = new HashMap<>();

  private boolean isChecked;

  private EffectCheck(Connections connections, TaskFactory task, Options options) {
    this.connections = connections;
    this.task = task;
    this.options = options;
  }

  /** Checks the write options now, and the read options once the task has found all it reads. */
  public static Tables watch(
      Tables tables, Connections connections, TaskFactory task, Options options) {
    EffectCheck check = new EffectCheck(connections, task, options);
    check.checkWriting();
    return task.access().reads() ? new WatchedTables(tables, check::found) : tables;
  }

  private void checkWriting() {
    List<String> targets = references(option -> option.is(Trait.WRITTEN));
    for (Option<?> option : offered(ConnectorFactory::writeOptions)) {
      if (options.has(option)
          && targets.stream()
              .flatMap(connections::candidates)
              .noneMatch(factory -> has(factory.writeOptions(), option))) {
        throw refuse(
            option.name(),
            targets.isEmpty() ? "as no table is written" : "on " + String.join(" or ", targets));
      }
    }
  }

  private synchronized void found(String reference, List<Table> tables) throws IOException {
    found.put(reference, tables);
    Predicate<Option<?>> isRead = option -> !option.is(Trait.WRITTEN) || option.is(Trait.UPDATED);
    if (isChecked || !found.keySet().containsAll(references(isRead))) {
      return;
    }
    isChecked = true;
    for (Option<?> option : offered(ConnectorFactory::readOptions)) {
      require(option, option, references(isRead));
      for (String side : task.access().sides()) {
        require(option.forSide(side), option, references(table -> table.name().equals(side)));
      }
    }
  }

  private void require(Option<?> given, Option<?> option, List<String> references)
      throws IOException {
    if (!options.has(given) || references.isEmpty()) {
      return;
    }
    for (String reference : references) {
      List<Table> tables = found.getOrDefault(reference, List.of());
      if (tables.isEmpty()) {
        // That it is missing matters more, and the task says so.
        return;
      }
      for (Table table : tables) {
        Optional<ConnectorFactory> factory = connections.factory(table.name().connection());
        if (factory.isEmpty()
            || table instanceof BrokenTable
            || (has(factory.get().readOptions(), option) && table.takes(option))) {
          return;
        }
      }
    }
    throw refuse(given.name(), "on " + String.join(" or ", references));
  }

  /** The options that only connectors look at. */
  private List<Option<?>> offered(Function<ConnectorFactory, List<Option<?>>> kind) {
    return connections
        .factories()
        .map(kind)
        .flatMap(List::stream)
        .filter(option -> !has(task.options(), option) && !has(task.access().applied(), option))
        .collect(toList());
  }

  private List<String> references(Predicate<Option<?>> test) {
    return task.options().stream()
        .filter(option -> option.is(Trait.TABLE) && test.test(option))
        .flatMap(option -> options.texts(option).stream())
        .collect(toList());
  }

  private static boolean has(List<Option<?>> declared, Option<?> option) {
    return declared.stream().anyMatch(other -> other.name().equals(option.name()));
  }

  private static TablewrightException refuse(String option, String where) {
    return TablewrightException.invalid("--" + option, "it has no effect " + where, "Leave it out");
  }
}
