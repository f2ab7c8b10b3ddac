package io.tablewright.files;

import io.tablewright.api.TablewrightException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** The signs that were dropped from amounts. That loses nothing while a column has only one. */
final class Currencies implements Serializable {
  private static final long serialVersionUID = 1;

  /** For each column, its sign and the file where that was first seen. */
  final Map<String, String> signs = new LinkedHashMap<>();

  private final Map<String, String> files = new LinkedHashMap<>();

  /**
   * Notes a sign.
   *
   * @throws TablewrightException if the column has had another
   */
  void add(String column, String sign, String file) {
    String known = signs.putIfAbsent(column, sign);
    if (known == null) {
      files.put(column, file);
    } else if (!known.equals(sign)) {
      String first = file.equals(files.get(column)) ? known : known + " in " + files.get(column);
      throw TablewrightException.invalid(
          file,
          "column " + column + " mixes currencies, " + sign + " with " + first,
          "Give it the type string, or put the currency in a column of its own");
    }
  }

  void addAll(Currencies later) {
    later.files.forEach((column, file) -> add(column, later.signs.getOrDefault(column, ""), file));
  }
}
