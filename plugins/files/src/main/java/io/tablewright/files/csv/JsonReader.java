package io.tablewright.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tablewright.api.TablewrightException;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.column.Excerpts;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes each line's JSON object a record, with a cell for each of some keys. A nested value is its
 * own JSON text. An empty line has no cells.
 */
final class JsonReader implements RecordSource.Reader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Cells.MAX_BYTES).build())
          .build();

  private static final byte ABSENT = -1;

  private final RecordSource.Reader lines;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Cells cells = new Cells();
  private final int[] starts;
  private final int[] ends;
  private final byte[] kinds;

  /** The line, and after it the texts that had escapes. */
  private byte[] bytes = new byte[0];

  private int used;

  JsonReader(RecordSource.Reader lines, List<String> keys) {
    this.lines = lines;
    keys.forEach(key -> positions.put(key, positions.size()));
    this.starts = new int[keys.size()];
    this.ends = new int[keys.size()];
    this.kinds = new byte[keys.size()];
  }

  /** A line that is no object is left for its reject, unless the file starts as a document does. */
  static List<String> keys(RecordSource.Reader lines, long records, String file)
      throws IOException {
    Set<String> keys = new LinkedHashSet<>();
    long read = 0;
    for (Cells line = lines.next(); line != null && read < records; line = lines.next()) {
      if (!line.isBlank() && read++ == 0 && line.text(0).matches("(?s)\\s*(\\[.*|\\{\\s*)")) {
        throw TablewrightException.invalid(
            file,
            "it is a JSON document, and not one object to a line",
            "Write it as JSON Lines, as jq -c '.[]' does");
      }
      try (JsonParser json =
          JSON.createParser(line.bytes(), line.start(0), line.end(0) - line.start(0))) {
        for (json.nextToken(); json.nextToken() == JsonToken.FIELD_NAME; json.skipChildren()) {
          keys.add(json.currentName());
          json.nextToken();
        }
      } catch (JsonProcessingException malformed) {
        // Reading the line says so.
      }
      if (keys.size() > Cells.MAX_CELLS) {
        throw TablewrightException.invalid(
            file,
            "it has more than " + Cells.MAX_CELLS + " different keys",
            "Put such keys within a nested value");
      }
    }
    return List.copyOf(keys);
  }

  @Override
  public @Nullable Cells next() throws IOException {
    Cells line = lines.next();
    if (line == null) {
      return null;
    }
    cells.begin(line.line());
    if (line.isBlank()) {
      return cells;
    }
    int length = line.end(line.size() - 1) - line.start(0);
    bytes = bytes.length < 2 * length ? new byte[2 * length] : bytes;
    System.arraycopy(line.bytes(), line.start(0), bytes, 0, length);
    used = length;
    Arrays.fill(kinds, ABSENT);
    try (JsonParser json = JSON.createParser(bytes, 0, length)) {
      readObject(json);
    } catch (JsonProcessingException malformed) {
      cells.spoil("not valid JSON");
    }
    for (int at = 0; at < kinds.length; at++) {
      boolean isAbsent = kinds[at] == ABSENT;
      cells.add(
          isAbsent ? 0 : starts[at], isAbsent ? 0 : ends[at], isAbsent ? Cells.TEXT : kinds[at]);
    }
    cells.lieIn(bytes);
    return cells;
  }

  private void readObject(JsonParser json) throws IOException {
    if (json.nextToken() != JsonToken.START_OBJECT) {
      cells.spoil("not a JSON object");
      return;
    }
    for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
      Integer at = positions.get(key);
      if (at == null || kinds[at] != ABSENT) {
        cells.spoil(
            at == null
                ? "the key "
                    + Excerpts.of(key)
                    + ", which the first records lack (add it to the schema)"
                : "the key " + key + " twice");
        return;
      }
      readValue(json, json.nextToken(), at);
    }
    if (json.nextToken() != null) {
      cells.spoil("more than one value in a line");
    }
  }

  private void readValue(JsonParser json, JsonToken token, int at) throws IOException {
    int start = (int) json.currentTokenLocation().getByteOffset();
    starts[at] = start;
    if (token == JsonToken.VALUE_STRING) {
      readText(json, at);
    } else if (token.isStructStart()) {
      json.skipChildren();
      ends[at] = (int) json.currentTokenLocation().getByteOffset() + 1;
      kinds[at] = Cells.QUOTED;
    } else {
      ends[at] = token == JsonToken.VALUE_NULL ? start : start + json.getTextLength();
      kinds[at] = token == JsonToken.VALUE_NULL ? Cells.TEXT : Cells.STORED;
    }
  }

  /** Text without an escape stands in the line as it is, and need not be decoded. */
  private void readText(JsonParser json, int at) throws IOException {
    int end = ++starts[at];
    while (end < used && bytes[end] != '"' && bytes[end] != '\\') {
      end++;
    }
    if (end < used && bytes[end] == '\\') {
      String text = json.getText();
      if (text.codePoints().anyMatch(code -> Character.getType(code) == Character.SURROGATE)) {
        cells.spoil("half of a surrogate pair, which UTF-8 cannot hold");
      }
      byte[] decoded = text.getBytes(UTF_8);
      System.arraycopy(decoded, 0, bytes, used, decoded.length);
      starts[at] = used;
      used += decoded.length;
      end = used;
    }
    ends[at] = end;
    kinds[at] = Cells.QUOTED;
  }

  @Override
  public String raw() {
    return lines.raw();
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
