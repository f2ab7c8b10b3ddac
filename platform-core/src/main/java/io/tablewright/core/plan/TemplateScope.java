package io.tablewright.core.plan;

import io.tablewright.core.config.YamlNode;
import io.tablewright.core.option.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the references at one place in a pipeline file stand for. */
final class TemplateScope {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\$\\{|\\$\\{([^}]*)(}?)");
  private static final int MAX_NESTING = 4;
  private static final int MAX_REFERENCES = 1000;
  private static final long MAX_TEXT = 1_000_000;

  /** Takes a reference to a step's number, and gives the fact that it is. */
  interface StepNumbers {
    String resolve(String stepAndNumber, YamlNode node);
  }

  private final Map<String, ParamValue> values;
  private final Optional<StepNumbers> steps;

  private TemplateScope(Map<String, ParamValue> values, Optional<StepNumbers> steps) {
    this.values = values;
    this.steps = steps;
  }

  /** What every file knows before it declares anything. */
  static TemplateScope ofRun() {
    TemplateScope scope = new TemplateScope(Map.of(), Optional.empty());
    for (String fact :
        List.of(
            RunValues.DATE,
            RunValues.ID,
            RunValues.STATUS,
            RunValues.FAILED_STEPS,
            RunValues.FAILURES)) {
      scope = scope.with(fact, ParamValue.of("", Template.fact(fact)));
    }
    return scope;
  }

  TemplateScope with(String name, ParamValue value) {
    Map<String, ParamValue> more = new LinkedHashMap<>(values);
    more.put(name, value);
    value.fields().forEach((key, field) -> more.put(name + "." + key, field));
    return new TemplateScope(more, steps);
  }

  TemplateScope with(StepNumbers numbers) {
    return new TemplateScope(values, Optional.of(numbers));
  }

  /** What is written at a node, with its references bound. */
  ParamValue read(YamlNode node) {
    return read(node, 0);
  }

  private ParamValue read(YamlNode node, int depth) {
    if (depth > MAX_NESTING) {
      node.fault("lists and keys are nested more than " + MAX_NESTING + " deep.");
      return ParamValue.EMPTY;
    }
    if (node.isMapping()) {
      Map<String, ParamValue> fields = new LinkedHashMap<>();
      node.entries().forEach((key, field) -> fields.put(key, read(field, depth + 1)));
      return ParamValue.of(fields);
    }
    if (!node.isList()) {
      return text(node);
    }
    List<ParamValue> items = new ArrayList<>();
    for (YamlNode item : node.items()) {
      items.addAll(read(item, depth + 1).items());
      if (items.size() > Planner.MAX_STEPS) {
        node.fault("the list has more than " + Planner.MAX_STEPS + " items. Split it.");
        return ParamValue.EMPTY;
      }
    }
    return ParamValue.of(items);
  }

  private ParamValue text(YamlNode node) {
    String source = node.text();
    List<String> texts = new ArrayList<>();
    List<Template> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    Matcher reference = REFERENCE.matcher(source);
    while (reference.find()) {
      if (reference.group(1) == null) {
        reference.appendReplacement(text, "\\${");
        continue;
      }
      if (reference.group(2).isEmpty()) {
        node.fault("a ${ is not closed. Close it, or write $${ for the characters themselves.");
        return ParamValue.EMPTY;
      }
      ParamValue value = lookUp(reference.group(1).strip(), node);
      if (value.text().isEmpty()) {
        if (reference.group().equals(source)) {
          return value;
        }
        node.fault(reference.group() + " is not a single value, so it cannot be part of a text.");
      }
      reference.appendReplacement(text, "");
      texts.add(text.toString());
      text.setLength(0);
      parts.add(value.text().orElse(Template.literal("1")));
    }
    texts.add(reference.appendTail(text).toString());
    Template template = Template.of(texts, parts);
    if (template.size() > MAX_TEXT || parts.size() > MAX_REFERENCES) {
      node.fault(
          "a text may have " + MAX_TEXT + " characters and " + MAX_REFERENCES + " references.");
      return ParamValue.EMPTY;
    }
    return ParamValue.of(source, template);
  }

  private ParamValue lookUp(String name, YamlNode node) {
    ParamValue known = values.get(name);
    if (known != null) {
      return known;
    }
    if (TaskCall.isSecretReference(name)) {
      return ParamValue.of("", Template.fact(name));
    }
    if (name.startsWith(RunValues.STEPS) && steps.isPresent()) {
      String fact = steps.get().resolve(name.substring(RunValues.STEPS.length()), node);
      return ParamValue.of("", Template.fact(fact));
    }
    node.fault("${" + name + "} is not known here. " + Spelling.hint(name, values.keySet()) + ".");
    return unknown();
  }

  /** Stands in for what is at fault, so that one mistake is reported once. */
  static ParamValue unknown() {
    return ParamValue.of("", Template.fact(TaskCall.FAULTY));
  }
}
