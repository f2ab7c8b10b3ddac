package io.tablewright.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.batch.Vector;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.DeclaredType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Text, kept as it is, spaces and all. */
final class TextParser extends ValueParser {
  private final int maxCharacters;
  private final boolean truncates;
  private final boolean trims;

  /** Up to this length there is nothing to check. */
  private final int uncheckedBytes;

  /** With the reason for a text that does not match. */
  private final Map<Pattern, String> patterns = new LinkedHashMap<>();

  TextParser(StructField field, Options options) {
    super(field, options);
    maxCharacters = DeclaredType.maxCharacters(field);
    truncates = options.get(TextRules.TRUNCATE);
    trims = options.get(TextRules.TRIM);
    String[] rules =
        field.metadata().contains(Typing.PATTERN)
            ? field.metadata().getStringArray(Typing.PATTERN)
            : new String[0];
    for (int i = 0; i < rules.length; i += 2) {
      patterns.put(Pattern.compile(rules[i]), rules[i + 1]);
    }
    uncheckedBytes = trims || rules.length > 0 ? -1 : maxCharacters;
  }

  @Override
  public @Nullable String parse(byte[] text, int from, int to, Vector out) {
    int start = trims ? skipSpaces(text, from, to) : from;
    int end = trims ? dropSpaces(text, start, to) : to;
    return standsForNull(text, start, end) ? parseNull(out) : parseTrimmed(text, start, end, out);
  }

  @Override
  public boolean keeps(byte[] text, int from, int to) {
    return to - from <= uncheckedBytes && !standsForNull(text, from, to);
  }

  @Override
  @Nullable String parseTrimmed(byte[] text, int from, int to, Vector out) {
    int end = to - from <= maxCharacters ? to : endOfAllowed(text, from, to);
    if (end < to && !truncates) {
      return "longer than " + maxCharacters + " characters (--truncate cuts it)";
    }
    String mismatch =
        patterns.isEmpty() ? null : mismatch(new String(text, from, end - from, UTF_8));
    if (mismatch == null) {
      out.add(text, from, end);
    }
    return mismatch;
  }

  private @Nullable String mismatch(String text) {
    return patterns.entrySet().stream()
        .filter(rule -> !rule.getKey().matcher(text).matches())
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  private int endOfAllowed(byte[] text, int from, int to) {
    int characters = 0;
    for (int i = from; i < to; i++) {
      boolean startsCharacter = (text[i] & 0xC0) != 0x80;
      if (startsCharacter && ++characters > maxCharacters) {
        return i;
      }
    }
    return to;
  }
}
