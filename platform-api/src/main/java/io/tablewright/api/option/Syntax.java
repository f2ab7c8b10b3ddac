package io.tablewright.api.option;

import java.util.List;

/**
 * The language that an option's text is written in. It keeps a value that a pipeline puts into that
 * text, such as a parameter, from changing what the text means.
 */
public interface Syntax {
  /** Text in which no character is special. */
  Syntax PLAIN = (before, value, after) -> value;

  /**
   * How to write {@code value} at one place in a text.
   *
   * @param before all of the text up to that place
   * @param after the text from there up to the next value
   * @throws IllegalArgumentException saying why the value cannot stand there
   */
  String embed(String before, String value, String after);

  /** The files and folders that a text names, so that no result is written over them. */
  default List<String> paths(String text) {
    return List.of();
  }
}
