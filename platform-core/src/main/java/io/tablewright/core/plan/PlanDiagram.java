package io.tablewright.core.plan;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** A plan for people. */
public final class PlanDiagram {
  private PlanDiagram() {}

  /** Every step with its options, as a tree. */
  public static String tree(String name, Step root, LocalDate date) {
    StringBuilder tree = new StringBuilder(name + "\n");
    branches(root, "", date, tree);
    return tree.toString();
  }

  private static void branches(Step group, String indent, LocalDate date, StringBuilder tree) {
    for (Iterator<Step> children = group.children().iterator(); children.hasNext(); ) {
      Step step = children.next();
      String inner = indent + (children.hasNext() ? "│  " : "   ");
      tree.append(indent + (children.hasNext() ? "├─ " : "└─ "));
      tree.append(step.name() + ": " + step.origin() + notes(step) + "\n");
      step.call()
          .map(call -> call.describe(date))
          .orElse(Map.of())
          .forEach(
              (key, texts) ->
                  texts.forEach(
                      text -> tree.append(inner + "  " + key + ": " + line(text) + "\n")));
      branches(step, inner, date, tree);
    }
  }

  private static String line(String text) {
    return text.strip().replaceAll("\\R\\s*", " ").replaceAll("\\p{Cc}", "?");
  }

  private static String notes(Step step) {
    StringJoiner notes = new StringJoiner("; ", " (", ")").setEmptyValue("");
    FailurePolicy policy = step.policy();
    if (!step.needs().isEmpty()) {
      notes.add("needs " + step.needs().stream().map(Step::nameOf).collect(joining(", ")));
    }
    if (step.when() != When.SUCCESS) {
      notes.add("when " + step.when().word());
    }
    if (policy.retries() > 0) {
      notes.add("retries " + policy.retries());
    }
    if (!policy.timeout().isZero()) {
      notes.add("timeout " + duration(policy.timeout()));
    }
    if (policy.allowsRefused()) {
      notes.add("allow-refused");
    }
    return notes.toString();
  }

  /** A length of time such as {@code 1m30s}. */
  public static String duration(Duration length) {
    return length.toString().substring("PT".length()).toLowerCase(Locale.ROOT);
  }

  /** The graph as a Mermaid flowchart. */
  public static String mermaid(Step root) {
    // Numbers, as an id may be one of Mermaid's own words, such as "end".
    Map<String, String> nodes = new HashMap<>();
    root.all().forEach(step -> nodes.put(step.id(), "n" + nodes.size()));
    StringBuilder chart = new StringBuilder("flowchart TD\n");
    chart(root, "  ", nodes, chart);
    return chart.toString();
  }

  private static void chart(
      Step group, String indent, Map<String, String> nodes, StringBuilder chart) {
    for (Step step : group.children()) {
      String origin = step.origin().replaceAll("[^\\p{L}\\p{N}_. -]", "_");
      String node = nodes.get(step.id()) + "[\"" + step.name() + ": " + origin + "\"]\n";
      if (step.call().isPresent()) {
        chart.append(indent + node);
      } else {
        chart.append(indent + "subgraph " + node);
        chart(step, indent + "  ", nodes, chart);
        chart.append(indent + "end\n");
      }
      for (String need : step.needs()) {
        String arrow =
            step.when() == When.SUCCESS ? " --> " : " -. " + step.when().word() + " .-> ";
        chart.append(indent + nodes.get(need) + arrow + nodes.get(step.id()) + "\n");
      }
    }
  }
}
