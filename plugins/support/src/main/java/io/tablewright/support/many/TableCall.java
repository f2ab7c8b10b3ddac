package io.tablewright.support.many;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.table.Tables;
import io.tablewright.api.task.Attempt;
import io.tablewright.support.conform.IdleOptions;
import java.io.IOException;
import java.time.Clock;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A task's call as it is for one table among many. As a context, it names the table in messages.
 */
public final class TableCall implements Context, IdleOptions {
  private final Table found;
  private final Map<Option<?>, List<String>> own;
  private final Context context;
  private final Map<String, TablewrightException> idle = new LinkedHashMap<>();
  private final Options options;
  private final Optional<TablewrightException> misnamed;

  TableCall(
      Table found,
      Map<Option<?>, List<String>> own,
      Options common,
      Map<Option<String>, TableTemplate> templates,
      Context context) {
    this.found = found;
    this.own = own;
    this.context = context;
    Options all = TableRules.apply(own, common);
    Optional<TablewrightException> fault = Optional.empty();
    try {
      for (Map.Entry<Option<String>, TableTemplate> template : templates.entrySet()) {
        all =
            all.with(
                template.getKey(), template.getValue().fill(found.name(), TableRules.name(all)));
      }
    } catch (TablewrightException unfit) {
      fault = Optional.of(unfit);
    }
    this.options = all;
    this.misnamed = fault;
  }

  public String name() {
    return found.name().reference();
  }

  /** The command's options and the table's own, with each template filled in. */
  public Options options() {
    return options;
  }

  /** What a template has come to mean, unless the table could not be listed or named. */
  public Optional<String> filled(Option<String> template) {
    return options
        .find(template)
        .filter(any -> misnamed.isEmpty() && !(found instanceof BrokenTable));
  }

  /**
   * The table, or what keeps it from being used.
   *
   * @param reading these options as its connector is to see them
   */
  public ReadableTable table(Options reading) throws IOException {
    ReadableTable table = found.as(ReadableTable.class, "read");
    if (misnamed.isPresent()) {
      throw misnamed.get();
    }
    return own.isEmpty() ? table : tables().get(name(), reading).as(ReadableTable.class, "read");
  }

  @Override
  public void note(Option<?> option, String item, TablewrightException fault) {
    // An option of one side ends with the name of that for both.
    if (own.entrySet().stream()
        .anyMatch(
            rule ->
                rule.getKey().name().endsWith(option.name())
                    && rule.getValue().toString().contains(item))) {
      throw fault;
    }
    idle.put(option.name() + " " + item, fault);
  }

  /** What the command's options ask for that had no effect here. */
  Map<String, TablewrightException> idle() {
    return idle;
  }

  @Override
  public void say(String message) {
    context.say(name() + ": " + message);
  }

  @Override
  public Progress progress(String label, long total) {
    return context.progress(found.name().table() + ": " + label, total);
  }

  @Override
  public Engine engine() {
    return context.engine();
  }

  @Override
  public Tables tables() {
    return context.tables();
  }

  @Override
  public Clock clock() {
    return context.clock();
  }

  @Override
  public LocalDate date() {
    return context.date();
  }

  @Override
  public String redact(String text) {
    return context.redact(text);
  }

  @Override
  public Attempt attempt() {
    return context.attempt();
  }

  @Override
  public Map<String, List<Option<?>>> taskOptions() {
    return context.taskOptions();
  }
}
