package io.tablewright.core.plan;

import io.tablewright.core.config.YamlNode;
import java.util.regex.Pattern;

/** The form of step ids and parameter names, which Airflow and Prometheus take as they are. */
final class StepNames {
  static final int MAX_LENGTH = 60;
  private static final String CHARACTERS = "\\p{L}\\p{N}_-";
  private static final Pattern WORD = Pattern.compile("[" + CHARACTERS + "]{1," + MAX_LENGTH + "}");
  private static final Pattern OTHER = Pattern.compile("[^" + CHARACTERS + "]");

  private StepNames() {}

  static void check(String name, YamlNode node) {
    if (!WORD.matcher(name).matches()) {
      node.fault(
          "'" + name + "' cannot be a name. Use up to " + MAX_LENGTH + " letters, digits, - or _.");
    }
  }

  static String word(String text) {
    return OTHER.matcher(text).replaceAll("_");
  }
}
