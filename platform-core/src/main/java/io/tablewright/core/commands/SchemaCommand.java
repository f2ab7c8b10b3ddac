package io.tablewright.core.commands;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.task.Result;
import io.tablewright.core.job.Command;
import io.tablewright.core.job.Job;
import io.tablewright.core.plugin.Plugins;
import java.util.List;

/** Prints the JSON Schema of one kind of YAML file. */
final class SchemaCommand implements Command {
  /** The kinds of file. */
  enum Kind {
    PIPELINE,
    CONFIG
  }

  private static final Option<Kind> KIND =
      Option.choice("kind", Kind.class, "For pipeline files, or for tablewright.yaml.")
          .positional()
          .required();

  private final Plugins plugins;

  SchemaCommand(Plugins plugins) {
    this.plugins = plugins;
  }

  @Override
  public String name() {
    return "schema";
  }

  @Override
  public String summary() {
    return "Print the JSON Schema that lets an editor check pipelines or the configuration.";
  }

  @Override
  public List<Option<?>> options() {
    return List.of(KIND);
  }

  @Override
  public List<String> examples() {
    return List.of("schema pipeline > pipeline.schema.json", "schema config");
  }

  @Override
  public Job job(Options options) {
    return (platform, reports) -> {
      YamlSchemas schemas = new YamlSchemas(plugins);
      JsonNode schema = options.get(KIND) == Kind.PIPELINE ? schemas.pipeline() : schemas.config();
      return Result.builder().text(schema.toPrettyString() + "\n").build();
    };
  }
}
