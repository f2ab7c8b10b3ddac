package io.tablewright.delta.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Streams the actions out of a commit or a JSON checkpoint, and skips all that a count does not
 * need.
 */
final class JsonActions {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private static final int BUFFER_BYTES = 64 << 10;

  private static final char[] USUAL_START = "{\"numRecords\":".toCharArray();
  private static final int SAFE_DIGITS = 18;

  private final JsonParser json;
  private final boolean withPartitions;
  private final Actions actions = new Actions();

  private JsonActions(JsonParser json, boolean withPartitions) {
    this.withPartitions = withPartitions;
    this.json = json;
  }

  static Actions read(Storage storage, FileStatus status, boolean withPartitions)
      throws IOException {
    Path file = status.getPath();
    int buffer = (int) Math.max(1, Math.min(status.getLen(), BUFFER_BYTES));
    // Most commits are small, and their known length saves the read that would find their end.
    try (InputStream in = storage.fileSystem(file).open(file, buffer);
        JsonParser json =
            status.getLen() <= BUFFER_BYTES
                ? JSON.createParser(in.readNBytes(buffer))
                : JSON.createParser(in)) {
      return new JsonActions(json, withPartitions).readAll();
    } catch (JsonProcessingException malformed) {
      throw TablewrightException.failed(
              Storage.display(file),
              "it is damaged"
                  + (malformed.getLocation() == null
                      ? ""
                      : " at line " + malformed.getLocation().getLineNr()),
              "Restore it from a copy")
          .causedBy(malformed);
    }
  }

  /** {@code numRecords} at the top level of a file's statistics, or {@link DataFile#UNKNOWN}. */
  static long records(char[] stats, int offset, int length) {
    // Nearly every writer puts it first, and a parser for each file would double the time.
    int digits = offset + USUAL_START.length;
    if (length > USUAL_START.length
        && Arrays.equals(stats, offset, digits, USUAL_START, 0, USUAL_START.length)) {
      long records = 0;
      for (int at = digits; at < Math.min(offset + length, digits + SAFE_DIGITS); at++) {
        if (stats[at] < '0' || stats[at] > '9') {
          if (at > digits && (stats[at] == ',' || stats[at] == '}')) {
            return records;
          }
          break;
        }
        records = records * 10 + (stats[at] - '0');
      }
    }
    try (JsonParser json = JSON.createParser(stats, offset, length)) {
      if (json.nextToken() == JsonToken.START_OBJECT) {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
          boolean wanted = json.currentName().equals("numRecords");
          if (json.nextToken() == JsonToken.VALUE_NUMBER_INT && wanted) {
            return json.getLongValue();
          }
          json.skipChildren();
        }
      }
      return DataFile.UNKNOWN;
    } catch (IOException malformed) {
      // Statistics are optional, and the file's footer still tells.
      return DataFile.UNKNOWN;
    }
  }

  private Actions readAll() throws IOException {
    while (json.nextToken() != null) {
      requireObject();
      while (nextField()) {
        switch (json.currentName()) {
          case "add":
            actions.adds.add(dataFile(true));
            break;
          case "remove":
            actions.removes.add(dataFile(false));
            break;
          case "commitInfo":
            commitInfo();
            break;
          case "metaData":
            metadata();
            break;
          case "protocol":
            protocol();
            break;
          case "txn":
            actions.transactions.add(scalars().getOrDefault("appId", ""));
            break;
          case "sidecar":
            actions.sidecars.add(dataFile(false).path());
            break;
          default:
            json.skipChildren();
        }
      }
    }
    return actions;
  }

  private DataFile dataFile(boolean withStatistics) throws IOException {
    String path = null;
    Map<String, String> vector = Map.of();
    Map<String, String> partition = Map.of();
    long bytes = 0;
    long records = DataFile.UNKNOWN;
    requireObject();
    while (nextField()) {
      String field = json.currentName();
      if (field.equals("path")) {
        path = json.getValueAsString();
      } else if (field.equals("size")) {
        bytes = json.getValueAsLong();
      } else if (field.equals("deletionVector")) {
        vector = scalars();
      } else if (withPartitions && field.equals("partitionValues")) {
        partition = scalars();
      } else if (withStatistics && field.equals("stats") && json.hasToken(JsonToken.VALUE_STRING)) {
        records = records(json.getTextCharacters(), json.getTextOffset(), json.getTextLength());
      }
      json.skipChildren();
    }
    if (path == null) {
      throw new JsonParseException(json, "an action without a path");
    }
    if (vector.isEmpty()) {
      return DataFile.of(path, null, bytes, records).inPartition(partition);
    }
    DeletionVector deleted =
        DeletionVector.of(
            vector.getOrDefault("storageType", ""),
            vector.getOrDefault("pathOrInlineDv", ""),
            vector.containsKey("offset") ? number(vector, "offset") : DataFile.UNKNOWN,
            vector.containsKey("sizeInBytes") ? number(vector, "sizeInBytes") : 0,
            number(vector, "cardinality"));
    return DataFile.of(path, deleted, bytes, records).inPartition(partition);
  }

  /** It is free-form, so nothing in it is an error. */
  private void commitInfo() throws IOException {

    if (!json.isExpectedStartObjectToken()) {
      json.skipChildren();
      return;
    }
    while (nextField()) {
      String field = json.currentName();
      if (field.equals("operation")) {
        actions.operation = json.getValueAsString();
      } else if (field.equals("inCommitTimestamp") && json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
        actions.inCommitTimestamp = Instant.ofEpochMilli(json.getLongValue());
      }
      json.skipChildren();
    }
  }

  private void metadata() throws IOException {
    requireObject();
    actions.tableId = "";
    actions.labels = new HashMap<>();
    while (nextField()) {
      String field = json.currentName();
      if (field.equals("id")) {
        actions.tableId = json.getValueAsString("");
      } else if (field.equals("schemaString")) {
        actions.schema = json.getValueAsString("");
      } else if (field.equals("partitionColumns")) {
        actions.partitionColumns = texts();
      } else if (field.equals("configuration")) {
        actions.properties = scalars();
      } else if (Definition.LABELS.contains(field)) {
        actions.labels.put(field, json.getValueAsString(""));
      }
      json.skipChildren();
    }
  }

  private void protocol() throws IOException {
    requireObject();
    long readerVersion = 1;
    long writerVersion = DataFile.UNKNOWN;
    List<String> reader = List.of();
    List<String> writer = List.of();
    while (nextField()) {
      String field = json.currentName();
      if (field.equals("minReaderVersion")) {
        readerVersion = json.getLongValue();
      } else if (field.equals("minWriterVersion")) {
        writerVersion = json.getLongValue();
      } else if (field.equals("readerFeatures")) {
        reader = texts();
      } else if (field.equals("writerFeatures")) {
        writer = texts();
      }
      json.skipChildren();
    }
    actions.protocol = Protocol.of(readerVersion, writerVersion, reader, writer);
  }

  private Map<String, String> scalars() throws IOException {
    requireObject();
    Map<String, String> values = new HashMap<>();
    while (nextField()) {
      values.put(json.currentName(), json.getText());
      json.skipChildren();
    }
    return values;
  }

  private List<String> texts() throws IOException {
    List<String> texts = new ArrayList<>();
    while (json.nextToken() == JsonToken.VALUE_STRING) {
      texts.add(json.getText());
    }
    if (!json.hasToken(JsonToken.END_ARRAY)) {
      throw new JsonParseException(json, "expected a list of names");
    }
    return texts;
  }

  private long number(Map<String, String> values, String name) throws IOException {
    try {
      return Long.parseLong(values.getOrDefault(name, ""));
    } catch (NumberFormatException missing) {
      throw new JsonParseException(json, "expected a number for " + name, missing);
    }
  }

  /** Moves to the value of the object's next field. A field that is null is as good as absent. */
  private boolean nextField() throws IOException {
    while (json.nextToken() == JsonToken.FIELD_NAME) {
      if (json.nextToken() != JsonToken.VALUE_NULL) {
        return true;
      }
    }
    return false;
  }

  private void requireObject() throws IOException {
    if (!json.isExpectedStartObjectToken()) {
      throw new JsonParseException(json, "expected an object");
    }
  }
}
