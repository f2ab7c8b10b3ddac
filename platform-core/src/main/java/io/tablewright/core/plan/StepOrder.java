package io.tablewright.core.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Consumer;

/** Sorts the steps of one group so that each comes after those it needs. */
final class StepOrder {
  private StepOrder() {}

  /**
   * The steps, as near to their written order as their needs allow.
   *
   * @param cycles takes the ids of each circle of needs; the steps in it and after it come last
   */
  static List<Step> of(List<Step> steps, Consumer<List<String>> cycles) {
    Map<String, List<Integer>> dependants = new HashMap<>();
    int[] waiting = new int[steps.size()];
    Queue<Integer> ready = new PriorityQueue<>();
    Map<String, Step> left = new LinkedHashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      left.put(step.id(), step);
      waiting[i] = step.needs().size();
      for (String need : step.needs()) {
        dependants.computeIfAbsent(need, id -> new ArrayList<>()).add(i);
      }
      if (waiting[i] == 0) {
        ready.add(i);
      }
    }
    List<Step> sorted = new ArrayList<>();
    while (!ready.isEmpty()) {
      Step step = steps.get(ready.remove());
      sorted.add(step);
      left.remove(step.id());
      for (int dependant : dependants.getOrDefault(step.id(), List.of())) {
        if (--waiting[dependant] == 0) {
          ready.add(dependant);
        }
      }
    }
    findCycles(left, cycles);
    sorted.addAll(left.values());
    return sorted;
  }

  /** Each step that is left needs another that is, so every walk ends in a circle. */
  private static void findCycles(Map<String, Step> left, Consumer<List<String>> cycles) {
    Set<String> seen = new HashSet<>();
    for (String start : left.keySet()) {
      List<String> walk = new ArrayList<>();
      String id = start;
      while (seen.add(id)) {
        walk.add(id);
        List<String> needs = requireNonNull(left.get(id)).needs();
        id = needs.stream().filter(left::containsKey).findFirst().orElseThrow();
      }
      if (walk.contains(id)) {
        cycles.accept(walk.subList(walk.indexOf(id), walk.size()));
      }
    }
  }
}
