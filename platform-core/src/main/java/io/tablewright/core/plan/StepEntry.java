package io.tablewright.core.plan;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.core.config.YamlNode;
import io.tablewright.core.option.OptionCheck;
import io.tablewright.core.secret.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One entry under {@code steps}, read for one use of its file and one item of its list. */
final class StepEntry {
  private final YamlNode node;
  private final TemplateScope scope;
  private final Map<String, YamlNode> keys;
  private final Map<String, YamlNode> with;

  StepEntry(YamlNode node, TemplateScope scope) {
    this.node = node;
    this.scope = scope;
    this.keys = node.entries();
    this.with = key("with").map(YamlNode::entries).orElse(Map.of());
  }

  Optional<YamlNode> key(String name) {
    return Optional.ofNullable(keys.get(name));
  }

  /** Reports a fault at the line of a key under {@code with}, or else at the step's. */
  void fault(String key, String text) {
    with.getOrDefault(key, node).fault(text);
  }

  /** The parameters for a sub-pipeline. */
  Map<String, ParamValue> with() {
    Map<String, ParamValue> values = new LinkedHashMap<>();
    with.forEach((key, value) -> values.put(key, scope.read(value)));
    return values;
  }

  /** The options for a task. */
  Map<String, List<Template>> options() {
    Map<String, List<Template>> options = new LinkedHashMap<>();
    with.forEach((key, value) -> options.put(key, texts(value)));
    return options;
  }

  When when(Secrets secrets) {
    return checked(List.of(When.OPTION), secrets).get(When.OPTION);
  }

  FailurePolicy policy(Secrets secrets) {
    for (Option<?> option : List.of(FailurePolicy.ALLOW_REFUSED, FailurePolicy.REPEATABLE)) {
      if (keys.containsKey("pipeline") && keys.containsKey(option.name())) {
        node.fault(option.name() + " is for tasks. Put it on the steps within the sub-pipeline.");
      }
    }
    return FailurePolicy.of(checked(FailurePolicy.OPTIONS, secrets));
  }

  private Options checked(List<Option<?>> options, Secrets secrets) {
    Map<String, List<String>> given = new LinkedHashMap<>();
    for (Option<?> option : options) {
      key(option.name())
          .ifPresent(
              value ->
                  given.put(
                      option.name(),
                      texts(value).stream()
                          .map(text -> text.plain(RunValues.UNRESOLVED))
                          .collect(toList())));
    }
    return new OptionCheck(secrets)
        .check(options, given, (key, fault) -> keys.getOrDefault(key, node).fault(fault));
  }

  private List<Template> texts(YamlNode value) {
    List<Template> texts = new ArrayList<>();
    for (ParamValue item : scope.read(value).items()) {
      if (item.text().isEmpty()) {
        value.fault("expected a value or a list of values. Quote one that holds ': ' or braces.");
      }
      texts.add(item.text().or(TemplateScope.unknown()::text).orElseThrow());
    }
    return texts;
  }
}
