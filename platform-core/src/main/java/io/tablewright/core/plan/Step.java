package io.tablewright.core.plan;

import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A call of a task, or a group of steps: a pipeline, a sub-pipeline or a {@code for-each}. */
@AutoValue
public abstract class Step {
  /** The names from the top down, with dots between them. Empty for the pipeline itself. */
  public abstract String id();

  /** The ids of the steps in the same group that must succeed first. */
  public abstract List<String> needs();

  public abstract FailurePolicy policy();

  /** The task's name, or what the group comes from. */
  public abstract String origin();

  public abstract Optional<TaskCall> call();

  /** Each comes after those that it needs. */
  public abstract List<Step> children();

  static Step task(String id, FailurePolicy policy, TaskCall call) {
    return new AutoValue_Step(
        id, List.of(), policy, call.factory().name(), Optional.of(call), List.of());
  }

  static Step group(String id, FailurePolicy policy, String origin, List<Step> children) {
    return new AutoValue_Step(id, List.of(), policy, origin, Optional.empty(), children);
  }

  final Step needing(Collection<String> ids) {
    return new AutoValue_Step(id(), List.copyOf(ids), policy(), origin(), call(), children());
  }

  /** The last part of the id. */
  public final String name() {
    return nameOf(id());
  }

  public static String nameOf(String id) {
    return id.substring(id.lastIndexOf('.') + 1);
  }

  /** This step and all within it, in the order of the plan. */
  public final Stream<Step> all() {
    return Stream.concat(Stream.of(this), children().stream().flatMap(Step::all));
  }

  /** Those of {@link #all} that call a task. */
  public final Stream<Step> tasks() {
    return all().filter(step -> step.call().isPresent());
  }

  /** The tasks in this group that wait for the task {@code id}, directly or through others. */
  public final List<Step> after(String id) {
    List<Step> tasks = new ArrayList<>();
    Set<String> reached = new HashSet<>();
    for (Step child : children()) {
      if (child.holds(id)) {
        reached.add(child.id());
        tasks.addAll(child.after(id));
      } else if (child.needs().stream().anyMatch(reached::contains)) {
        reached.add(child.id());
        child.tasks().forEach(tasks::add);
      }
    }
    return tasks;
  }

  private boolean holds(String id) {
    return (id + ".").startsWith(id() + ".");
  }

  /** This group with one step alone in it, at any depth, which waits for nothing. */
  public final Step only(String wanted) {
    if (id().equals(wanted)) {
      return needing(List.of());
    }
    List<Step> way =
        children().stream()
            .filter(child -> child.holds(wanted))
            .map(child -> child.only(wanted))
            .collect(toList());
    return group(id(), policy(), origin(), way);
  }
}
