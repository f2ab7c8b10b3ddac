package io.tablewright.diff;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import io.tablewright.diff.engine.Findings;
import io.tablewright.diff.engine.RowLayout;
import io.tablewright.diff.model.Difference.Kind;
import io.tablewright.diff.model.Likeness;
import io.tablewright.diff.model.Mismatch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Looks for differences that a migration makes on purpose, and names the option for each. */
final class Hints {
  private final Differences found;
  private final Findings findings;

  Hints(Differences found, Findings findings) {
    this.found = found;
    this.findings = findings;
  }

  List<String> all() {
    List<String> hints = new ArrayList<>();
    rename().ifPresent(hints::add);
    found.mismatches().stream()
        .filter(column -> column.leftType() != null && column.rightType() != null)
        .findFirst()
        .ifPresent(
            column ->
                hints.add(
                    String.format(
                        Locale.ROOT,
                        "If %1$s was converted, say how, as in --left-expression \"%1$s=CAST(%1$s AS %2$s)\".",
                        column.column(),
                        column.rightType())));
    RowLayout layout = found.layout();
    for (int i = 0; i < layout.columns.size(); i++) {
      Likeness likeness = findings.likenesses[i];
      if (likeness != null && !layout.expected.get(i)) {
        boolean isWidespread = 2 * findings.byColumn[i] >= found.changed() + found.unchanged();
        likeness.hint(layout.columns.get(i), isWidespread).ifPresent(hints::add);
      }
      if (i < layout.matchColumns
          && Math.min(found.added(), found.removed()) > found.changed() + found.unchanged()) {
        unmatched(i).ifPresent(hints::add);
      }
    }
    return hints;
  }

  private Optional<String> rename() {
    Map<Boolean, List<String>> byIsLeft =
        found.mismatches().stream()
            .filter(column -> column.leftType() == null || column.rightType() == null)
            .collect(
                partitioningBy(
                    column -> column.rightType() == null, mapping(Mismatch::column, toList())));
    List<String> left = requireNonNull(byIsLeft.get(true));
    List<String> right = requireNonNull(byIsLeft.get(false));
    return left.isEmpty() || right.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "If a column was renamed, say so, as in --rename "
                + left.get(0)
                + "="
                + right.get(0)
                + ".");
  }

  /** Most rows found no counterpart, so only the samples can show what is wrong with their keys. */
  private Optional<String> unmatched(int column) {
    List<String> left = texts(Kind.REMOVED, column);
    List<String> right = texts(Kind.ADDED, column);
    String name = found.layout().columns.get(column).name();
    if (left.isEmpty() || right.isEmpty()) {
      return Optional.empty();
    }
    if (some(left, "(?s) .*|.* ") != some(right, "(?s) .*|.* ")) {
      return Optional.of(name + " has spaces around it on one side only. --trim allows that.");
    }
    return some(left, "(?s).*\\p{Ll}.*") != some(right, "(?s).*\\p{Ll}.*")
        ? Optional.of(name + " has small letters on one side only. --ignore-case allows that.")
        : Optional.empty();
  }

  private List<String> texts(Kind kind, int column) {
    return found.samples(kind).stream()
        .map(row -> row.row().get(column))
        .filter(String.class::isInstance)
        .map(String.class::cast)
        .collect(toList());
  }

  private static boolean some(List<String> texts, String pattern) {
    return texts.stream().anyMatch(text -> text.matches(pattern));
  }
}
