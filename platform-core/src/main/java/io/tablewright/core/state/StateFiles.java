package io.tablewright.core.state;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/** The JSON files of the run state, each of which says what format it has. */
final class StateFiles {
  private static final int FORMAT = 2;
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private StateFiles() {}

  static ObjectNode create() {
    return JSON.createObjectNode().put("format", FORMAT);
  }

  /** The record, or nothing if its writer was killed before it was whole. */
  static Optional<JsonNode> read(Storage storage, Path file) throws IOException {
    JsonNode record;
    try (InputStream in = storage.fileSystem(file).open(file)) {
      record = JSON.readTree(in);
    } catch (JsonProcessingException torn) {
      return Optional.empty();
    }
    if (record.path("format").asInt() > FORMAT) {
      throw TablewrightException.invalid(
          Storage.display(file),
          "a newer Tablewright wrote it, in format " + record.path("format").asInt(),
          "Carry on with that version, or start a new run");
    }
    return record.has("format") ? Optional.of(record) : Optional.empty();
  }

  static <T> Map<String, T> fields(JsonNode object, Function<JsonNode, T> reader) {
    Map<String, T> fields = new LinkedHashMap<>();
    object.fieldNames().forEachRemaining(key -> fields.put(key, reader.apply(object.get(key))));
    return fields;
  }
}
