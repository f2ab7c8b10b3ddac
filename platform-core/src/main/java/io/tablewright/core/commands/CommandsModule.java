package io.tablewright.core.commands;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.multibindings.MapBinder;
import io.tablewright.core.airflow.AirflowCommand;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.TaskCommand;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.run.RunCommand;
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
    Map<String, Provider<Command>> commands = new HashMap<>();
    plugins
        .tasks()
        .forEach(task -> commands.put(task.name(), () -> new TaskCommand(task, plugins)));
    commands.put("airflow", () -> new AirflowCommand(GlobalOptions.FOR_SCHEDULED_STEPS));
    commands.put("completion", () -> new CompletionCommand(all.get()));
    commands.put(PluginsTask.NAME, () -> new TaskCommand(new PluginsTask(plugins), plugins));
    commands.put(RunCommand.NAME, () -> new RunCommand());
    commands.put("schema", () -> new SchemaCommand(plugins));
    MapBinder<String, Command> byName =
        MapBinder.newMapBinder(binder(), String.class, Command.class);
    commands.forEach((name, command) -> byName.addBinding(name).toProvider(command));
  }
}
