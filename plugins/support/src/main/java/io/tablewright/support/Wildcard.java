package io.tablewright.support;

import java.util.List;
import java.util.Locale;

/** A name in which {@code *} stands for any text. Letter case is ignored, as catalogs ignore it. */
public final class Wildcard {
  private final List<String> pieces;

  private Wildcard(List<String> pieces) {
    this.pieces = pieces;
  }

  public static Wildcard of(String pattern) {
    return new Wildcard(List.of(pattern.toLowerCase(Locale.ROOT).split("\\*", -1)));
  }

  public boolean matches(String name) {
    String text = name.toLowerCase(Locale.ROOT);
    String first = pieces.get(0);
    if (pieces.size() == 1) {
      return text.equals(first);
    }
    if (!text.startsWith(first)) {
      return false;
    }
    int position = first.length();
    for (String piece : pieces.subList(1, pieces.size() - 1)) {
      int found = text.indexOf(piece, position);
      if (found < 0) {
        return false;
      }
      position = found + piece.length();
    }
    String last = pieces.get(pieces.size() - 1);
    return text.length() - last.length() >= position && text.endsWith(last);
  }

  @Override
  public String toString() {
    return String.join("*", pieces);
  }
}
