package io.tablewright.support.contract;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.support.column.ColumnNames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A part of a contract's schema: an object, which is a table, or a property, which is a column. */
public final class Element {
  private final JsonNode keys;

  Element(JsonNode keys) {
    this.keys = keys;
  }

  /** What stands under a key, which may be a missing node. Every value is text. */
  public JsonNode get(String key) {
    return keys.path(key);
  }

  public List<String> keys() {
    List<String> names = new ArrayList<>();
    keys.fieldNames().forEachRemaining(names::add);
    return names;
  }

  /** The text under a key, or the empty text. */
  public String text(String key) {
    return get(key).asText("").strip();
  }

  public boolean has(String key) {
    return keys.hasNonNull(key);
  }

  public boolean is(String key) {
    return text(key).matches("(?i)true|yes|y|on|1");
  }

  /** The keys under a key. */
  public Element at(String key) {
    return new Element(get(key));
  }

  /** The items of a list. A single one may stand without the list. */
  public List<Element> all(String key) {
    return items(key).map(Element::new).collect(toList());
  }

  /** The same, for texts. It leaves out null. */
  public List<String> texts(String key) {
    return items(key).filter(item -> !item.isNull()).map(JsonNode::asText).collect(toList());
  }

  private Stream<JsonNode> items(String key) {
    JsonNode value = get(key);
    return value.isArray()
        ? StreamSupport.stream(value.spliterator(), false)
        : Stream.of(value).filter(single -> has(key));
  }

  /** The name that the data has for it. */
  public String name() {
    return text(text("physicalName").isEmpty() ? "name" : "physicalName");
  }

  /** Whether a reference means it, by its name, its physical name or its id. */
  public boolean isCalled(String name) {
    return !name.isBlank()
        && Stream.of("name", "physicalName", "id")
            .anyMatch(key -> ColumnNames.key(text(key)).equals(ColumnNames.key(name)));
  }

  public List<Element> properties() {
    return all("properties");
  }

  /** The data's name for the property that a reference means. It need not be listed. */
  public String column(String reference) {
    return properties().stream()
        .filter(property -> property.isCalled(reference))
        .findFirst()
        .map(Element::name)
        .orElse(reference);
  }

  /** The columns of the primary key, in its order. */
  public List<String> primaryKey() {
    return properties().stream()
        .filter(property -> property.is("primaryKey"))
        .sorted(Comparator.comparingInt(property -> property.get("primaryKeyPosition").asInt()))
        .map(Element::name)
        .collect(toList());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Element && keys.equals(((Element) other).keys);
  }

  @Override
  public int hashCode() {
    return keys.hashCode();
  }
}
