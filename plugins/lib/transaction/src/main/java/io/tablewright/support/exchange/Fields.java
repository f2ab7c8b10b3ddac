package io.tablewright.support.exchange;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.tablewright.api.TablewrightException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A stored record: a flat JSON object of texts, with the version of its format. */
public final class Fields {
  private static final String FORMAT = "format";
  private static final String VERSION = "1";

  /** Streaming, as making an object mapper takes longer than a whole small write. */
  private static final JsonFactory JSON = new JsonFactory();

  private final Map<String, String> values = new LinkedHashMap<>();
  private final String what;

  public Fields() {
    this("a record");
    values.put(FORMAT, VERSION);
  }

  private Fields(String what) {
    this.what = what;
  }

  /**
   * Reads a record, and refuses one that is damaged or of a newer format.
   *
   * @param what names the record in messages
   */
  public static Fields decode(String text, String what) {
    Fields fields = new Fields(what);
    try (JsonParser parser = JSON.createParser(text)) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        parser.nextToken();
        fields.values.put(parser.currentName(), parser.getText());
        parser.skipChildren();
      }
    } catch (IOException malformed) {
      throw fields.damaged().causedBy(malformed);
    }
    if (!fields.get(FORMAT).equals(VERSION)) {
      throw TablewrightException.invalid(
          what,
          "it has format " + fields.get(FORMAT) + ", and this release reads format " + VERSION,
          "Use the newer release of Tablewright that wrote it");
    }
    return fields;
  }

  /** Adds a value as text. A null is left out. */
  public Fields put(String name, @Nullable Object value) {
    if (value != null) {
      values.put(name, value.toString());
    }
    return this;
  }

  public Optional<String> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  public String get(String name) {
    return find(name).orElseThrow(this::damaged);
  }

  /** The values whose names have a prefix, by the rest of their names. */
  public Map<String, String> under(String prefix) {
    return under(prefix, values);
  }

  /** The same, of any named values. */
  public static Map<String, String> under(String prefix, Map<String, String> values) {
    Map<String, String> found = new LinkedHashMap<>();
    values.forEach(
        (name, value) -> {
          if (name.startsWith(prefix)) {
            found.put(name.substring(prefix.length()), value);
          }
        });
    return found;
  }

  public String encode() {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = JSON.createGenerator(text)) {
      out.writeStartObject();
      for (Map.Entry<String, String> field : values.entrySet()) {
        out.writeStringField(field.getKey(), field.getValue());
      }
      out.writeEndObject();
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return text.toString();
  }

  private TablewrightException damaged() {
    return TablewrightException.failed(
        what, "it is damaged", "Restore it, or remove it once you have looked at the table");
  }
}
