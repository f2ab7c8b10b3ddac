package io.tablewright.core.plan;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A parameter, an item or an option's value: one text, a list, or keys with values. */
@AutoValue
abstract class ParamValue {
  static final ParamValue EMPTY = literal("");

  /** The text as it was written, or nothing for a list or keys. */
  abstract String source();

  abstract Optional<Template> text();

  abstract Optional<List<ParamValue>> list();

  abstract Map<String, ParamValue> fields();

  static ParamValue literal(String text) {
    return of(text, Template.literal(text));
  }

  static ParamValue of(String source, Template text) {
    return new AutoValue_ParamValue(source, Optional.of(text), Optional.empty(), Map.of());
  }

  static ParamValue of(List<ParamValue> list) {
    return new AutoValue_ParamValue("", Optional.empty(), Optional.of(list), Map.of());
  }

  static ParamValue of(Map<String, ParamValue> fields) {
    return new AutoValue_ParamValue("", Optional.empty(), Optional.empty(), fields);
  }

  /** Anything but a list counts as a list of one. */
  final List<ParamValue> items() {
    return list().orElse(List.of(this));
  }

  /** What to call this item of a {@code for-each} in step ids, unless a run could change it. */
  final Optional<String> label() {
    String text = fields().getOrDefault("name", this).source();
    return text.isEmpty() || text.length() > StepNames.MAX_LENGTH || text.contains("${")
        ? Optional.empty()
        : Optional.of(StepNames.word(text));
  }
}
