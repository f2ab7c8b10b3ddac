package io.tablewright.support.conform;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.support.column.ColumnNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The option that gives a source's columns other names. */
public final class Renames {
  public static final Option<List<Map.Entry<String, String>>> OPTION =
      Option.of("rename", "OLD=NEW", "Read a column under another name.", Renames::parse)
          .commaSeparated();

  private final Map<String, String> byKey = new HashMap<>();

  public Renames(Options options) {
    for (Map.Entry<String, String> rename : options.get(OPTION)) {
      if (byKey.put(ColumnNames.key(rename.getKey()), rename.getValue()) != null) {
        throw TablewrightException.invalid(
            "--rename", rename.getKey() + " is renamed twice", "Give it one new name");
      }
    }
  }

  private static Map.Entry<String, String> parse(String text) {
    int equals = text.lastIndexOf('=');
    if (equals < 1 || text.substring(equals + 1).isBlank()) {
      throw new IllegalArgumentException("expected OLD=NEW");
    }
    return Map.entry(text.substring(0, equals), text.substring(equals + 1).strip());
  }

  public String apply(String name) {
    return byKey.isEmpty() ? name : byKey.getOrDefault(ColumnNames.key(name), name);
  }

  /** Whether some column is renamed to this. */
  public boolean gives(String name) {
    return byKey.values().stream().map(ColumnNames::key).anyMatch(ColumnNames.key(name)::equals);
  }
}
