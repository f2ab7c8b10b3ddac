package io.tablewright.core.plan;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.core.config.YamlNode;
import io.tablewright.core.option.Faults;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.storage.Documents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/** One pipeline file, split into its parts. References in them are not yet bound. */
final class PipelineFile {
  private static final List<String> KEYS =
      List.of("name", "description", "schedule", "params", "steps");
  private static final List<String> STEP_KEYS =
      Stream.concat(
              Stream.of(
                  "id", "description", "task", "pipeline", "with", "needs", "when", "for-each"),
              FailurePolicy.OPTIONS.stream().map(Option::name))
          .collect(toList());
  private static final Pattern CRON =
      Pattern.compile("@(hourly|daily|weekly|monthly|quarterly|yearly)|([\\w*,/#?-]+( +|$)){5}");

  private final Path path;
  private final String folder;
  private final YamlNode root;
  private final Map<String, YamlNode> sections;
  private final Map<String, YamlNode> params;
  private final Map<String, YamlNode> steps = new LinkedHashMap<>();

  private PipelineFile(Path path, String folder, YamlNode root) {
    this.folder = folder;
    this.path = path;
    this.root = root;
    this.sections = root.entries(KEYS);
    this.params = section("params").map(YamlNode::entries).orElse(Map.of());
    params.forEach(StepNames::check);
    List<YamlNode> listed = section("steps").map(YamlNode::items).orElse(List.of());
    if (listed.isEmpty()) {
      root.fault("there are no steps. List them under steps.");
    }
    listed.forEach(this::addStep);
    section("schedule")
        .filter(node -> !CRON.matcher(node.text().strip()).matches())
        .ifPresent(node -> node.fault("expected a schedule such as \"0 2 * * *\" or \"@daily\"."));
  }

  static PipelineFile read(Path path, Documents documents, Storage storage, Faults faults) {
    String shown = documents.display(path);
    String folder = documents.display(path.getParent());

    return YamlNode.read(shown, () -> storage.fileSystem(path).open(path), shown + ":", faults)
        .map(root -> new PipelineFile(path, folder.isEmpty() ? "." : folder, root))
        .orElseThrow(() -> TablewrightException.invalid(shown, "it is empty", "List its steps"));
  }

  private void addStep(YamlNode step) {
    YamlNode id = step.entries(STEP_KEYS).get("id");
    if (id == null) {
      step.fault("a step needs an id.");
      return;
    }
    StepNames.check(id.text(), id);
    if (steps.putIfAbsent(id.text(), step) != null) {
      id.fault("two steps have the id " + id.text() + ". Rename one.");
    }
  }

  Path path() {
    return path;
  }

  YamlNode root() {
    return root;
  }

  Optional<String> text(String key) {
    return section(key).map(YamlNode::text).map(String::strip).filter(text -> !text.isEmpty());
  }

  Map<String, YamlNode> params() {
    return params;
  }

  /** By id, in the order in which they are written. */
  Map<String, YamlNode> steps() {
    return steps;
  }

  /** The id, if one of this file's steps has it. If none has, that is a fault at {@code place}. */
  Optional<String> sibling(String id, YamlNode place) {
    if (steps.containsKey(id)) {
      return Optional.of(id);
    }
    place.fault("there is no step " + id + ". " + Spelling.hint(id, steps.keySet()) + ".");
    return Optional.empty();
  }

  /** The scope of this file's steps. A default may refer to the parameters before it. */
  TemplateScope scope(Map<String, ParamValue> given, BiConsumer<String, String> faults) {
    for (String key : given.keySet()) {
      if (!params.containsKey(key)) {
        String hint = Spelling.hint(key, params.keySet());
        faults.accept(key, key + " is no parameter of " + path.getName() + ". " + hint + ".");
      }
    }
    TemplateScope scope = TemplateScope.ofRun().with("pipeline.folder", ParamValue.literal(folder));
    for (Map.Entry<String, YamlNode> param : params.entrySet()) {
      String name = param.getKey();
      ParamValue value = given.get(name);
      if (value == null && param.getValue().isNull()) {
        faults.accept(name, path.getName() + " needs a value for its parameter " + name + ".");
        value = TemplateScope.unknown();
      }
      scope = scope.with("params." + name, value == null ? scope.read(param.getValue()) : value);
    }
    return scope;
  }

  private Optional<YamlNode> section(String key) {
    return Optional.ofNullable(sections.get(key));
  }
}
