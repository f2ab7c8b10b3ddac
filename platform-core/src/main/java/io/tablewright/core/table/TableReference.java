package io.tablewright.core.table;

import com.google.auto.value.AutoValue;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a user wrote for a table, split into its connection, if it names one, and the rest. */
@AutoValue
abstract class TableReference {
  private static final Pattern PREFIXED = Pattern.compile("([A-Za-z][\\w-]+):(.*)", Pattern.DOTALL);

  abstract Optional<String> connection();

  abstract String name();

  /** In {@code a:/b}, a is a connection if there is one of that name, and else a URI's scheme. */
  static TableReference parse(String text, Predicate<String> isConnection) {
    Matcher parts = PREFIXED.matcher(text);
    if (parts.matches() && (isConnection.test(parts.group(1)) || !parts.group(2).startsWith("/"))) {
      return new AutoValue_TableReference(Optional.of(parts.group(1)), parts.group(2));
    }
    return new AutoValue_TableReference(Optional.empty(), text);
  }
}
