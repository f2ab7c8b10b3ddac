package io.tablewright.core.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.task.TaskFactory;
import io.tablewright.core.config.YamlNode;
import io.tablewright.core.option.Faults;
import io.tablewright.core.option.Spelling;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import io.tablewright.core.storage.Documents;
import io.tablewright.core.table.Connections;
import jakarta.inject.Inject;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.hadoop.fs.Path;

/** Makes the plan of one pipeline, and reports all that is wrong with it at once. */
public final class Planner {
  /** How many sub-pipelines may lie within each other. */
  static final int MAX_DEPTH = 8;

  static final int MAX_STEPS = 20_000;

  private final Documents documents;
  private final Storage storage;
  private final Plugins plugins;
  private final Connections connections;
  private final Secrets secrets;
  private final Faults faults = new Faults();
  private final Map<Path, PipelineFile> files = new HashMap<>();
  private final Deque<Path> open = new ArrayDeque<>();
  private final Map<String, List<Option<?>>> optionsByTask = new HashMap<>();

  /** The steps whose numbers are referred to, with a place where each is. */
  private final Map<String, YamlNode> cited = new LinkedHashMap<>();

  private final PipelineFile top;
  private int steps;

  /** Opens pipeline files. */
  public static final class Factory {
    private final Documents documents;
    private final Storage storage;
    private final Plugins plugins;
    private final Connections connections;
    private final Secrets secrets;

    @Inject
    Factory(
        Documents documents,
        Storage storage,
        Plugins plugins,
        Connections connections,
        Secrets secrets) {
      this.documents = documents;
      this.storage = storage;
      this.plugins = plugins;
      this.connections = connections;
      this.secrets = secrets;
    }

    /** Reads the file, but not yet its steps. */
    public Planner open(String file) throws IOException {
      return new Planner(this, file);
    }
  }

  private Planner(Factory parts, String file) throws IOException {
    this.documents = parts.documents;
    this.storage = parts.storage;
    this.plugins = parts.plugins;
    this.connections = parts.connections;
    this.secrets = parts.secrets;
    this.top = PipelineFile.read(documents.locate(file), documents, storage, faults);
  }

  /** What a pipeline is called if its file does not say, or cannot be read. */
  public static String nameOf(String file) {
    return StepNames.word(file.replaceAll(".*/|\\.ya?ml$", ""));
  }

  public String name() {
    return top.text("name").map(StepNames::word).orElseGet(() -> nameOf(top.path().getName()));
  }

  /** Call it once. A parameter with several values is a list. */
  public Plan plan(Map<String, List<String>> params) {
    Map<String, ParamValue> given = new LinkedHashMap<>();
    Map<String, String> scalars = new LinkedHashMap<>();
    top.params()
        .forEach(
            (key, node) -> {
              if (!node.isList() && !node.isMapping()) {
                scalars.put(key, node.text());
              }
            });
    params.forEach(
        (key, texts) -> {
          YamlNode declared = top.params().get(key);
          if (texts.size() > 1 || !scalars.containsKey(key)) {
            scalars.remove(key);
            given.put(
                key, ParamValue.of(texts.stream().map(ParamValue::literal).collect(toList())));
          } else if (declared == null || declared.isNull() || !declared.texts().equals(texts)) {
            // A scheduler hands a default back as it is written, and its references still count.
            scalars.put(key, texts.get(0));
            given.put(key, ParamValue.literal(texts.get(0)));
          }
        });
    TemplateScope scope =
        top.scope(given, (key, fault) -> top.params().getOrDefault(key, top.root()).fault(fault));
    Step root = pipeline(top, "", FailurePolicy.NONE, scope);
    checkCited(root);
    faults.throwIfAny(name());
    return Plan.of(
        name(),
        top.text("description"),
        top.text("schedule"),
        scalars,
        sensitive(root, scalars, params),
        root);
  }

  private Step pipeline(PipelineFile file, String id, FailurePolicy policy, TemplateScope scope) {
    open.push(file.path());
    String prefix = id.isEmpty() ? "" : id + ".";
    List<Step> children = new ArrayList<>();
    for (String name : file.steps().keySet()) {
      children.add(stepWithNeeds(file, prefix, name, scope));
    }
    open.pop();
    List<Step> sorted =
        StepOrder.of(
            children,
            cycle -> {
              List<String> names = cycle.stream().map(Step::nameOf).collect(toList());
              String circle = String.join(" needs ", names) + " needs " + names.get(0);
              requireNonNull(file.steps().get(names.get(0)))
                  .fault("the steps form a cycle: " + circle + ".");
            });
    return awaitingOthers(file, Step.group(id, policy, file.path().getName(), sorted));
  }

  /** A step with a {@code when} and no {@code needs} waits for all ordinary steps of its file. */
  private static Step awaitingOthers(PipelineFile file, Step group) {
    Set<String> handlers = group.handlers();
    List<Step> children =
        group.children().stream().filter(step -> !handlers.contains(step.id())).collect(toList());
    List<String> ordinary = children.stream().map(Step::id).collect(toList());
    for (Step step : group.children()) {
      YamlNode node = requireNonNull(file.steps().get(step.name()));
      if (handlers.contains(step.id())) {
        Set<String> needs = new LinkedHashSet<>(step.needs());
        if (step.when() != When.SUCCESS && !node.entries().containsKey("needs")) {
          needs.addAll(ordinary);
        }
        if (needs.isEmpty()) {
          node.fault("when: " + step.when().word() + " needs a step before it.");
        }
        children.add(step.needing(needs, step.when()));
      }
    }
    return Step.group(group.id(), group.policy(), group.origin(), children);
  }

  private Step stepWithNeeds(PipelineFile file, String prefix, String name, TemplateScope outer) {
    YamlNode node = requireNonNull(file.steps().get(name));
    Set<String> needs = new LinkedHashSet<>();
    YamlNode listed = node.entries().get("needs");
    for (YamlNode item : listed == null ? List.<YamlNode>of() : listed.items()) {
      file.sibling(item.text(), item).ifPresent(other -> needs.add(prefix + other));
    }
    // To refer to a step's number is to need the step.
    TemplateScope scope =
        outer.with(
            (reference, place) -> {
              int dot = reference.lastIndexOf('.');
              if (dot < 0) {
                place.fault("name a number of the step, as in ${steps." + reference + ".rows}.");
                return TaskCall.FAULTY;
              }
              Optional<String> other =
                  file.sibling(reference.substring(0, reference.indexOf('.')), place);
              if (other.isEmpty()) {
                return TaskCall.FAULTY;
              }
              needs.add(prefix + other.get());
              cited.putIfAbsent(prefix + reference.substring(0, dot), place);
              return RunValues.STEPS + prefix + reference;
            });
    return repeated(file, prefix + name, node, scope)
        .needing(needs, new StepEntry(node, scope).when(secrets));
  }

  private Step repeated(PipelineFile file, String id, YamlNode node, TemplateScope scope) {
    YamlNode list = node.entries().get("for-each");
    if (list == null) {
      return single(file, id, node, scope);
    }
    List<ParamValue> items = scope.read(list).items();
    List<String> labels =
        items.stream().flatMap(item -> item.label().stream()).distinct().collect(toList());
    List<Step> children = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      String label = labels.size() == items.size() ? labels.get(i) : String.valueOf(i + 1);
      children.add(single(file, id + "." + label, node, scope.with("item", items.get(i))));
    }
    return Step.group(id, FailurePolicy.NONE, "for-each", children);
  }

  private Step single(PipelineFile file, String id, YamlNode node, TemplateScope scope) {
    if (++steps > MAX_STEPS) {
      throw TablewrightException.invalid(
          name(), "it has more than " + MAX_STEPS + " steps", "Split it into several pipelines");
    }
    StepEntry entry = new StepEntry(node, scope);
    FailurePolicy policy = entry.policy(secrets);
    Optional<YamlNode> task = entry.key("task");
    Optional<YamlNode> sub = entry.key("pipeline");
    Optional<Step> step = Optional.empty();
    if (task.isPresent() == sub.isPresent()) {
      node.fault("a step needs either a task or a pipeline.");
    } else if (task.isPresent()) {
      step = call(task.get(), entry).map(call -> Step.task(id, policy, call));
    } else {
      step =
          subPipeline(file, sub.get())
              .map(inner -> pipeline(inner, id, policy, inner.scope(entry.with(), entry::fault)));
    }
    return step.orElseGet(() -> Step.group(id, policy, TaskCall.FAULTY, List.of()));
  }

  private Optional<TaskCall> call(YamlNode task, StepEntry entry) {

    try {
      TaskFactory factory = plugins.task(task.text());
      List<Option<?>> declared =
          optionsByTask.computeIfAbsent(factory.name(), name -> plugins.optionsOf(factory));
      TaskCall call = new TaskCall(factory, declared, entry.options());
      call.validate(connections, secrets, entry::fault);
      return Optional.of(call);
    } catch (TablewrightException unknown) {
      task.fault(TablewrightException.describe(unknown));
      return Optional.empty();
    }
  }

  private Optional<PipelineFile> subPipeline(PipelineFile parent, YamlNode name) {
    try {
      Path path =
          Documents.isUri(name.text())
              ? documents.locate(name.text())
              : new Path(parent.path().getParent(), new Path(null, null, name.text()));
      if (open.contains(path)) {
        name.fault(name.text() + " includes itself.");
      } else if (open.size() > MAX_DEPTH) {
        name.fault("sub-pipelines are nested more than " + MAX_DEPTH + " deep.");
      } else {
        return Optional.of(
            files.computeIfAbsent(
                path, key -> PipelineFile.read(path, documents, storage, faults)));
      }
    } catch (IOException | TablewrightException | IllegalArgumentException unreadable) {
      name.fault(TablewrightException.describe(unreadable));
    }
    return Optional.empty();
  }

  private void checkCited(Step root) {
    Set<String> tasks = root.tasks().map(Step::id).collect(toSet());
    Set<String> faulty =
        root.all()
            .filter(step -> step.origin().equals(TaskCall.FAULTY))
            .map(Step::id)
            .collect(toSet());
    cited.forEach(
        (id, place) -> {
          if (!tasks.contains(id) && !faulty.contains(id)) {
            place.fault(
                id
                    + " is no step that calls a task. "
                    + Spelling.hint(id, new TreeSet<>(tasks))
                    + ".");
          }
        });
  }

  /** The parameters that hold a secret itself, rather than a reference to one. */
  private Set<String> sensitive(
      Step root, Map<String, String> scalars, Map<String, List<String>> params) {
    Set<String> secretOptions =
        root.tasks()
            .flatMap(step -> step.call().orElseThrow().written(true).values().stream())
            .flatMap(List::stream)
            .collect(toSet());
    Predicate<String> isSecret =
        text ->
            !secrets.redact(text).equals(text)
                || (!text.isEmpty()
                    && !text.contains("${")
                    && secretOptions.stream().anyMatch(option -> option.contains(text)));
    Map<String, List<String>> values = new HashMap<>(params);
    scalars.forEach((key, text) -> values.put(key, List.of(text)));
    values.values().removeIf(texts -> texts.stream().noneMatch(isSecret));
    return values.keySet();
  }
}
