package io.tablewright.core.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.value.AutoValue;

/** What a run's record keeps of one task, so that it can be shown without the pipeline's file. */
@AutoValue
public abstract class PlannedStep {
  public abstract String id();

  /** Empty in a record of format 1. */
  public abstract String task();

  public abstract boolean allowsRefused();

  /** Whether a good run leaves it out. */
  public abstract boolean isOptional();

  public static PlannedStep of(String id, String task, boolean allowsRefused, boolean isOptional) {
    return new AutoValue_PlannedStep(id, task, allowsRefused, isOptional);
  }

  static PlannedStep from(JsonNode json) {
    return of(
        json.path("id").asText(),
        json.path("task").asText(),
        json.path("allow_refused").asBoolean(),
        json.path("optional").asBoolean());
  }

  final void writeTo(ObjectNode json) {
    json.put("id", id())
        .put("task", task())
        .put("allow_refused", allowsRefused())
        .put("optional", isOptional());
  }
}
