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

  /** The ids of the steps in the same group that must end first. */
  public abstract List<String> needs();

  public abstract When when();

  public abstract FailurePolicy policy();

  /** The task's name, or what the group comes from. */
  public abstract String origin();

  public abstract Optional<TaskCall> call();

  /** Each comes after those that it needs. */
  public abstract List<Step> children();

  static Step task(String id, FailurePolicy policy, TaskCall call) {
    return new AutoValue_Step(
        id, List.of(), When.SUCCESS, policy, call.factory().name(), Optional.of(call), List.of());
  }

  static Step group(String id, FailurePolicy policy, String origin, List<Step> children) {
    return new AutoValue_Step(
        id, List.of(), When.SUCCESS, policy, origin, Optional.empty(), children);
  }

  final Step needing(Collection<String> ids, When when) {
    return new AutoValue_Step(id(), List.copyOf(ids), when, policy(), origin(), call(), children());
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

  /** The tasks in this group that the task {@code id} waits for, directly or through others. */
  public final List<Step> before(String id) {
    Set<String> needed = new HashSet<>();
    List<Step> tasks = new ArrayList<>();
    for (int at = children().size() - 1; at >= 0; at--) {
      Step child = children().get(at);
      if (child.holds(id) || needed.contains(child.id())) {
        needed.addAll(child.needs());
        tasks.addAll(0, child.holds(id) ? child.before(id) : child.tasks().collect(toList()));
      }
    }
    return tasks;
  }

  /** The ids of the children that have a {@code when}, and of those that wait for such a one. */
  public final Set<String> handlers() {
    Set<String> ids = new HashSet<>();
    for (Step child : children()) {
      if (child.when() != When.SUCCESS || child.needs().stream().anyMatch(ids::contains)) {
        ids.add(child.id());
      }
    }
    return ids;
  }

  /** The ids of the tasks that a good run leaves out, as they are for a failure. */
  public final Set<String> optionalTasks() {
    Set<String> ids = new HashSet<>();
    Set<String> unneeded = new HashSet<>();
    for (Step child : children()) {
      if (child.when() == When.FAILURE
          || (child.when() == When.SUCCESS
              && child.needs().stream().anyMatch(unneeded::contains))) {
        unneeded.add(child.id());
        child.tasks().forEach(task -> ids.add(task.id()));
      } else {
        ids.addAll(child.optionalTasks());
      }
    }
    return ids;
  }

  /** This group, and those within it that hold the task {@code id}. */
  public final Stream<Step> groupsAround(String id) {
    return Stream.concat(
        Stream.of(this),
        children().stream()
            .filter(child -> child.holds(id))
            .flatMap(child -> child.groupsAround(id)));
  }

  private boolean holds(String id) {
    return (id + ".").startsWith(id() + ".");
  }

  /** This group with one step alone in it, at any depth, which waits for nothing. */
  public final Step only(String wanted) {
    if (id().equals(wanted)) {
      return needing(List.of(), When.SUCCESS);
    }
    List<Step> way =
        children().stream()
            .filter(child -> child.holds(wanted))
            .map(child -> child.only(wanted))
            .collect(toList());
    return group(id(), policy(), origin(), way);
  }
}
