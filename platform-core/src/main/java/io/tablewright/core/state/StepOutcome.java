package io.tablewright.core.state;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.auto.value.AutoValue;
import io.tablewright.api.Status;
import io.tablewright.api.task.Gauge;
import io.tablewright.api.task.Result;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;

/** How one try at a step ended. */
@AutoValue
public abstract class StepOutcome {
  public abstract Instant time();

  public abstract Duration duration();

  /**
   * The task's result without its rows, and with decimals for its numbers. Extras are not stored.
   */
  public abstract Result result();

  public static StepOutcome of(Result result, Instant time, Duration duration) {
    Result.Builder kept = Result.builder().status(result.status()).tableRows(result.tableRows());
    result.message().ifPresent(kept::message);
    result.gauges().forEach(kept::gauge);
    result.extras().forEach(kept::extra);
    result
        .summary()
        .forEach(
            (name, number) -> {
              if (Double.isFinite(number.doubleValue())) {
                kept.number(name, new BigDecimal(number.toString()));
              }
            });
    return new AutoValue_StepOutcome(time, duration, kept.build());
  }

  public final Status status() {
    return result().status();
  }

  /** Its message, or else its numbers. */
  public final String detail() {
    return result()
        .message()
        .orElseGet(
            () ->
                result().summary().entrySet().stream()
                    .map(number -> number.getKey() + "=" + number.getValue())
                    .collect(joining(", ")));
  }

  static StepOutcome from(JsonNode json) {
    Result.Builder result =
        Result.builder()
            .status(Status.valueOf(json.path("status").asText()))
            .tableRows(StateFiles.fields(json.path("table_rows"), JsonNode::asLong));
    StateFiles.fields(json.path("summary"), JsonNode::decimalValue).forEach(result::number);
    for (JsonNode gauge : json.path("gauges")) {
      result.gauge(
          Gauge.of(
              gauge.path("name").asText(),
              gauge.path("help").asText(),
              StateFiles.fields(gauge.path("labels"), JsonNode::asText),
              gauge.path("value").asDouble()));
    }
    if (json.has("message")) {
      result.message(json.path("message").asText());
    }
    return of(
        result.build(),
        Instant.ofEpochMilli(json.path("time").asLong()),
        Duration.ofMillis(json.path("millis").asLong()));
  }

  final void writeTo(ObjectNode json) {
    json.put("status", status().name())
        .put("time", time().toEpochMilli())
        .put("millis", duration().toMillis());
    result().message().ifPresent(message -> json.put("message", message));
    ObjectNode summary = json.putObject("summary");
    result().summary().forEach((name, number) -> summary.put(name, (BigDecimal) number));
    ObjectNode tables = json.putObject("table_rows");
    result().tableRows().forEach(tables::put);
    ArrayNode gauges = json.putArray("gauges");
    for (Gauge gauge : result().gauges()) {
      ObjectNode stored =
          gauges
              .addObject()
              .put("name", gauge.name())
              .put("help", gauge.help())
              .put("value", gauge.value());
      gauge.labels().forEach(stored.putObject("labels")::put);
    }
  }
}
