package io.tablewright.core.cli;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.multibindings.MapBinder;
import io.tablewright.core.airflow.AirflowVerb;
import io.tablewright.core.job.TaskVerb;
import io.tablewright.core.job.Verb;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.run.RunVerb;
import java.util.HashMap;
import java.util.Map;

/**
 * Binds each command by its name. They are providers, so that one command loads no other's classes.
 */
final class CommandsModule extends AbstractModule {
  private final Plugins plugins;

  CommandsModule(Plugins plugins) {
    this.plugins = plugins;
  }

  @Override
  protected void configure() {
    Provider<Commands> all = getProvider(Commands.class);
    Map<String, Provider<Verb>> commands = new HashMap<>();
    plugins.tasks().forEach(task -> commands.put(task.name(), () -> new TaskVerb(task, plugins)));
    commands.put("airflow", () -> new AirflowVerb(GlobalOptions.FOR_SCHEDULED_STEPS));
    commands.put("completion", () -> new CompletionVerb(all.get()));
    commands.put(PluginsTask.NAME, () -> new TaskVerb(new PluginsTask(plugins), plugins));
    commands.put(RunVerb.NAME, () -> new RunVerb());
    commands.put("schema", () -> new SchemaVerb(plugins));
    MapBinder<String, Verb> byName = MapBinder.newMapBinder(binder(), String.class, Verb.class);
    commands.forEach((name, command) -> byName.addBinding(name).toProvider(command));
  }
}
