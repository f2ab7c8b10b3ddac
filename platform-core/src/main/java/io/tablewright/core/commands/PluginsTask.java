package io.tablewright.core.commands;

import io.tablewright.api.Factory;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.api.task.Rows;
import io.tablewright.api.task.Task;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.plugin.Plugins;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Lists the installed connectors and tasks. */
public final class PluginsTask implements TaskFactory {
  public static final String NAME = "plugins";

  private final Plugins plugins;

  PluginsTask(Plugins plugins) {
    this.plugins = plugins;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "List the installed connectors and tasks.";
  }

  @Override
  public Task create(Options options) {
    return context -> {
      StructType schema =
          new StructType()
              .add("kind", DataTypes.StringType)
              .add("name", DataTypes.StringType)
              .add("summary", DataTypes.StringType);
      List<Row> rows = new ArrayList<>();
      plugins.connectors().forEach(connector -> rows.add(row("connector", connector)));
      plugins.tasks().forEach(task -> rows.add(row("task", task)));
      return Result.builder()
          .number("connectors", plugins.connectors().size())
          .number("tasks", plugins.tasks().size())
          .rows(Rows.of(schema, rows))
          .build();
    };
  }

  private static Row row(String kind, Factory factory) {
    return RowFactory.create(kind, factory.name(), factory.summary());
  }
}
