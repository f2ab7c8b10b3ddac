package io.tablewright.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a command printed, and how it ended. */
public record Run(int exit, String out, String err) {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** This run, after checking its exit status. */
  public Run exits(int expected) {
    assertThat(exit).as("exit status; it said:%n%s%n%s", err, out).isEqualTo(expected);
    return this;
  }

  public Run ok() {
    return exits(0);
  }

  public JsonNode json() {
    try {
      return JSON.readTree(out);
    } catch (IOException malformed) {
      throw new AssertionError("Not JSON: " + out, malformed);
    }
  }

  public long number(String name) {
    JsonNode number = json().path("summary").path(name);
    assertThat(number.isNumber()).as("%s in %s", name, out).isTrue();
    return number.asLong();
  }

  public List<JsonNode> rows() {
    List<JsonNode> rows = new ArrayList<>();
    json().get("rows").forEach(rows::add);
    return rows;
  }

  /** The chosen columns of each row, joined by spaces. */
  public List<String> columns(String... names) {
    return rows().stream()
        .map(row -> Stream.of(names).map(name -> row.get(name).asText()).collect(joining(" ")))
        .toList();
  }
}
