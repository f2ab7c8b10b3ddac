package io.tablewright.support.html;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A piece of a page. The only way in for a string is as text or as an attribute's value, and both
 * are escaped, so nothing that a table holds can become markup.
 */
public final class Html {
  public static final Html EMPTY = new Html("");

  private static final Pattern NAME = Pattern.compile("[a-z][a-zA-Z0-9-]*");

  /** Where escaping is not enough: the content is a program, or the address of one. */
  private static final Pattern ACTIVE =
      Pattern.compile("(?i)script|iframe|object|embed|link|meta|base|href|src.*|action|on.*");

  private final String markup;

  private Html(String markup) {
    this.markup = markup;
  }

  /** Control characters, which a browser would drop, are shown by their symbols. */
  public static Html text(String text) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ("&<>\"'".indexOf(c) >= 0) {
        escaped.append("&#").append((int) c).append(';');
      } else {
        escaped.append(c < ' ' && c != '\n' && c != '\t' ? (char) ('␀' + c) : c);
      }
    }
    return new Html(escaped.toString());
  }

  public static Html join(Stream<Html> parts) {
    return new Html(parts.map(Html::toString).collect(joining()));
  }

  public static Html join(Html... parts) {
    return join(Stream.of(parts));
  }

  /** Starts an element, as in {@code tag("td", "number").of("12")}. */
  public static Tag tag(String name, String... classes) {
    Tag tag = new Tag(checked(name), "");
    String names = String.join(" ", classes).strip();
    return names.isEmpty() ? tag : tag.with("class", names);
  }

  /** A link to the element of the same page that has this id. */
  public static Html link(String id, String text) {
    return new Html("<a href=\"#" + checked(id) + "\">" + text(text) + "</a>");
  }

  private static String checked(String name) {
    if (!NAME.matcher(name).matches() || ACTIVE.matcher(name).matches()) {
      throw new IllegalArgumentException("Not allowed in a report: " + name);
    }
    return name;
  }

  /** The markup. */
  @Override
  public String toString() {
    return markup;
  }

  /** An element that has no content yet. */
  public static final class Tag {
    private final String name;
    private final String attributes;

    private Tag(String name, String attributes) {
      this.name = name;
      this.attributes = attributes;
    }

    public Tag with(String attribute, Object value) {
      return new Tag(
          name, attributes + " " + checked(attribute) + "=\"" + text(value.toString()) + "\"");
    }

    public Html of(String text) {
      return of(text(text));
    }

    public Html of(Html... content) {
      return of(Stream.of(content));
    }

    public Html of(Stream<Html> content) {
      return new Html("<" + name + attributes + ">" + join(content) + "</" + name + ">");
    }
  }
}
