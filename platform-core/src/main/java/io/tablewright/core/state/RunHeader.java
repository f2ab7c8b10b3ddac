package io.tablewright.core.state;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.value.AutoValue;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.StreamSupport;

/** What is settled when a run of a pipeline begins. */
@AutoValue
public abstract class RunHeader {
  public abstract String id();

  /** Tells this run from any other of the same id. Commit tokens begin with it. */
  public abstract String nonce();

  public abstract LocalDate date();

  /** The fingerprint of the plan. */
  public abstract String plan();

  /** The parameters that were given, but for those that hold secrets. */
  public abstract Map<String, List<String>> params();

  /** Whether all steps are meant to run, rather than one that somebody tried out. */
  public abstract boolean isWhole();

  public abstract Instant start();

  /** In the order of the plan. A record of format 1 has none. */
  public abstract List<PlannedStep> steps();

  public static RunHeader of(
      String id,
      LocalDate date,
      String plan,
      Map<String, List<String>> params,
      boolean isWhole,
      Instant start,
      List<PlannedStep> steps) {
    return new AutoValue_RunHeader(
        id, UUID.randomUUID().toString(), date, plan, params, isWhole, start, steps);
  }

  /** Takes the file's time, which is the start in format 1. */
  static RunHeader from(JsonNode json, long modified) {
    List<PlannedStep> steps = new ArrayList<>();
    json.path("steps").forEach(step -> steps.add(PlannedStep.from(step)));
    return new AutoValue_RunHeader(
        json.path("id").asText(),
        json.path("nonce").asText(),
        LocalDate.parse(json.path("date").asText()),
        json.path("plan").asText(),
        StateFiles.fields(
            json.path("params"),
            texts ->
                StreamSupport.stream(texts.spliterator(), false)
                    .map(JsonNode::asText)
                    .collect(toList())),
        json.path("whole").asBoolean(),
        Instant.ofEpochMilli(json.path("start").asLong(modified)),
        steps);
  }

  final JsonNode toJson() {
    ObjectNode json =
        StateFiles.create()
            .put("id", id())
            .put("nonce", nonce())
            .put("date", date().toString())
            .put("plan", plan())
            .put("whole", isWhole())
            .put("start", start().toEpochMilli());
    ArrayNode planned = json.putArray("steps");
    steps().forEach(step -> step.writeTo(planned.addObject()));
    ObjectNode given = json.putObject("params");
    params()
        .forEach(
            (key, texts) -> {
              ArrayNode values = given.putArray(key);
              texts.forEach(values::add);
            });
    return json;
  }
}
