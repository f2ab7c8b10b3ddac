package io.tablewright.core.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.Factory;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.config.Config;
import io.tablewright.core.plan.FailurePolicy;
import io.tablewright.core.plan.When;
import io.tablewright.core.plugin.Plugins;
import java.util.Collection;
import java.util.List;

/** The JSON Schemas of the YAML files, from the declarations of the installed plugins. */
final class YamlSchemas {
  private final Plugins plugins;

  YamlSchemas(Plugins plugins) {
    this.plugins = plugins;
  }

  JsonNode pipeline() {
    ObjectNode schema = document("A Tablewright pipeline");
    schema.putArray("required").add("steps");
    ObjectNode keys = schema.putObject("properties");
    keys.set("name", scalar("Names the pipeline's runs, its metrics and its DAG."));
    keys.set("description", scalar("What the pipeline is for."));
    keys.set("schedule", scalar("When Airflow runs it, as a cron expression."));
    keys.set("params", described("Parameters and their defaults.").put("type", "object"));
    keys.putObject("steps").put("type", "array").put("minItems", 1).set("items", step());
    return schema;
  }

  private ObjectNode step() {
    ObjectNode step = options(FailurePolicy.OPTIONS);
    step.putArray("required").add("id");
    ObjectNode keys = (ObjectNode) step.get("properties");
    keys.set("id", scalar("The step's name within its file."));
    keys.set("description", scalar("What the step is for."));
    keys.set("task", oneOf("The task to run.", plugins.tasks()));
    keys.set("pipeline", scalar("The sub-pipeline's file, relative to this one."));
    keys.set("with", described("The options, or the parameters.").put("type", "object"));
    keys.set("needs", oneOrMany(scalar("The steps that must end first.")));
    keys.set("when", value(When.OPTION));
    keys.set("for-each", described("A list. The step runs for each ${item} of it."));
    ArrayNode either = step.putArray("oneOf");
    either.addObject().putArray("required").add("task");
    either.addObject().putArray("required").add("pipeline");
    ArrayNode cases = step.putArray("allOf");
    for (TaskFactory task : plugins.tasks()) {
      ObjectNode with = options(plugins.optionsOf(task));
      ObjectNode then = when(cases, "task", task);
      then.putObject("properties").set("with", with);
      if (with.has("required")) {
        then.putArray("required").add("with");
      }
    }
    return step;
  }

  JsonNode config() {
    ObjectNode schema = document("Tablewright's configuration");
    ObjectNode keys = schema.putObject("properties");
    keys.set(Config.TIME_ZONE.name(), value(Config.TIME_ZONE));
    keys.putObject("spark")
        .put("type", "object")
        .set("additionalProperties", scalar("A Spark setting."));
    ObjectNode connections = keys.putObject("connections").put("type", "object");
    ObjectNode named = connections.putObject("properties");
    ObjectNode typed = connections.putObject("additionalProperties").put("type", "object");
    typed.putArray("required").add("type");
    typed.putObject("properties").set("type", oneOf("The connector.", plugins.connectors()));
    ArrayNode cases = typed.putArray("allOf");
    for (ConnectorFactory connector : plugins.connectors()) {
      ObjectNode settings = options(connector.options());
      ((ObjectNode) settings.get("properties")).set("type", scalar(connector.summary()));
      when(cases, "type", connector).setAll(settings);
      // A connection that has a connector's name needs no type.
      ObjectNode byName = named.putObject(connector.name());
      byName.putObject("if").putArray("required").add("type");
      byName.putObject("then").put("$ref", "#/properties/connections/additionalProperties");
      byName.set("else", settings);
    }
    return schema;
  }

  /** Adds the case that a key names a factory, and returns the schema that then applies. */
  private static ObjectNode when(ArrayNode cases, String key, Factory factory) {
    ObjectNode rule = cases.addObject();
    ObjectNode condition = rule.putObject("if");
    condition.putArray("required").add(key);
    condition.putObject("properties").putObject(key).put("const", factory.name());
    return rule.putObject("then");
  }

  private static ObjectNode options(List<Option<?>> options) {
    ObjectNode schema = closed();
    ObjectNode keys = schema.putObject("properties");
    for (Option<?> option : options) {
      keys.set(option.name(), option.is(Trait.REPEATED) ? oneOrMany(value(option)) : value(option));
      if (option.is(Trait.REQUIRED)) {
        schema.withArray("required").add(option.name());
      }
    }
    return schema;
  }

  private static ObjectNode value(Option<?> option) {
    ObjectNode schema = scalar(option.description());
    if (option.is(Trait.FLAG) || option.is(Trait.CHOICE)) {
      ArrayNode forms = schema.putArray("anyOf");
      ArrayNode words = forms.addObject().putArray("enum");
      if (option.is(Trait.FLAG)) {
        words.add(true).add(false);
      }
      option.choices().forEach(words::add);
      forms.addObject().put("type", "string").put("pattern", "\\$\\{");
    }
    return schema;
  }

  private static ObjectNode oneOrMany(ObjectNode item) {
    ObjectNode schema = described(item.path("description").asText());
    schema.putArray("anyOf").add(item).addObject().put("type", "array").set("items", item);
    return schema;
  }

  private static ObjectNode oneOf(String description, Collection<? extends Factory> factories) {
    ObjectNode schema = described(description);
    ArrayNode names = schema.putArray("enum");
    factories.forEach(factory -> names.add(factory.name()));
    return schema;
  }

  private static ObjectNode scalar(String description) {
    ObjectNode schema = described(description);
    schema.putArray("type").add("string").add("number").add("boolean");
    return schema;
  }

  private static ObjectNode described(String description) {
    return JsonNodeFactory.instance.objectNode().put("description", description);
  }

  private static ObjectNode document(String title) {
    return closed().put("$schema", "http://json-schema.org/draft-07/schema#").put("title", title);
  }

  private static ObjectNode closed() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("type", "object")
        .put("additionalProperties", false);
  }
}
