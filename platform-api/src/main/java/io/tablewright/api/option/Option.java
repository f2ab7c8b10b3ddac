package io.tablewright.api.option;

import static java.util.stream.Collectors.toUnmodifiableList;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one option. Keep it in a constant, list it in the factory, and use the same
 * constant to read its value from {@link Options}.
 *
 * @param <T> the type of the value
 */
public final class Option<T> {
  /** What sets an option apart from a single, optional, named value. */
  public enum Trait {
    /** Takes no value on the command line. */
    FLAG,
    REQUIRED,
    /** Given by position on the command line, and by name elsewhere. */
    POSITIONAL,
    REPEATED,
    /** May be a {@code ${env:NAME}} or {@code ${file:PATH}} reference, and is never shown. */
    SECRET,
    /** One of the words in its label, which has bars between them. */
    CHOICE,
    /** Names a file or folder. */
    PATH,
    /** Names a table, or with a pattern several. */
    TABLE,
    /** Names a file or table that the task writes. Core refuses one that overlaps an input. */
    WRITTEN,
    /** Names a written table that, if it keeps its versions, may be the task's input too. */
    UPDATED
  }

  private static final Pattern DURATION = Pattern.compile("(\\d{1,9})\\s*(ms|s|m|h|d)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms", ChronoUnit.MILLIS,
          "s", ChronoUnit.SECONDS,
          "m", ChronoUnit.MINUTES,
          "h", ChronoUnit.HOURS,
          "d", ChronoUnit.DAYS);

  private final String name;
  private final String label;
  private final String description;
  private final Function<List<String>, T> parser;
  private final Set<Trait> traits;
  private final @Nullable List<String> fallback;
  private final Syntax syntax;

  private Option(
      String name,
      String label,
      String description,
      Function<List<String>, T> parser,
      Set<Trait> traits,
      @Nullable List<String> fallback,
      Syntax syntax) {
    this.name = name;
    this.label = label;
    this.description = description;
    this.parser = parser;
    this.traits = traits;
    this.fallback = fallback;
    this.syntax = syntax;
  }

  /**
   * An option of any type.
   *
   * @param label what stands for the value in help, such as {@code FILE}
   * @param parser throws {@link IllegalArgumentException} with a message such as "expected a date"
   */
  public static <T> Option<T> of(
      String name, String label, String description, Function<String, T> parser) {
    return new Option<>(
        name,
        label,
        description,
        texts -> parser.apply(texts.get(0)),
        Set.of(),
        null,
        Syntax.PLAIN);
  }

  public static Option<String> text(String name, String label, String description) {
    return of(name, label, description, text -> text);
  }

  /** A switch that is off by default. */
  public static Option<Boolean> flag(String name, String description) {
    return of(name, "true|false", description, Option::parseBoolean)
        .with(Trait.FLAG)
        .withDefault("false");
  }

  public static Option<Integer> integer(String name, int least, String description) {
    return of(name, "N", description, text -> parseInteger(text, least));
  }

  /** A length of time such as {@code 500ms}, {@code 30s}, {@code 10m}, {@code 2h} or {@code 1d}. */
  public static Option<Duration> duration(String name, String description) {
    return of(name, "DURATION", description, Option::parseDuration);
  }

  /** Any number of {@code KEY=VALUE} pairs. */
  public static Option<List<Map.Entry<String, String>>> pairs(String name, String description) {
    return of(name, "KEY=VALUE", description, Option::parsePair).repeated();
  }

  /** One of an enum's constants, which users write in any letter case and with dashes. */
  public static <E extends Enum<E>> Option<E> choice(
      String name, Class<E> type, String description) {
    Map<String, E> choices = new LinkedHashMap<>();
    for (E constant : type.getEnumConstants()) {
      choices.put(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'), constant);
    }
    return of(
            name,
            String.join("|", choices.keySet()),
            description,
            text -> {
              E choice = choices.get(text.toLowerCase(Locale.ROOT));
              if (choice == null) {
                throw new IllegalArgumentException(
                    "expected one of " + String.join(", ", choices.keySet()));
              }
              return choice;
            })
        .with(Trait.CHOICE);
  }

  public Option<T> required() {
    return with(Trait.REQUIRED);
  }

  public Option<T> positional() {
    return with(Trait.POSITIONAL);
  }

  public Option<T> secret() {
    return with(Trait.SECRET);
  }

  /** Names a file or folder, which a value that a pipeline puts into the name cannot leave. */
  public Option<T> path() {
    return writtenIn(PathSyntax.INSTANCE).with(Trait.PATH);
  }

  /** Names tables. As with {@link #path}, and a pipeline checks the connection before it starts. */
  public Option<T> table() {
    return writtenIn(PathSyntax.INSTANCE).with(Trait.TABLE);
  }

  /** For a {@link #path} or {@link #table} that the task writes. All others count as its inputs. */
  public Option<T> written() {
    return with(Trait.WRITTEN);
  }

  /** Like {@link #written}, for a table that may be changed from its own rows or its own past. */
  public Option<T> updated() {
    return written().with(Trait.UPDATED);
  }

  /**
   * Holds text in a language, such as SQL, in which a pipeline must quote the values it puts in.
   */
  public Option<T> writtenIn(Syntax language) {
    return new Option<>(name, label, description, parser, traits, fallback, language);
  }

  /** The default, written as a user would write it. */
  public Option<T> withDefault(String text) {
    return new Option<>(name, label, description, parser, traits, List.of(text), syntax);
  }

  /** The same option, given any number of times. Its default is the empty list. */
  public Option<List<T>> repeated() {
    return listOf(Stream::of);
  }

  /** Like {@link #repeated}, and {@code a,b} is two values. Write {@code \,} for a comma itself. */
  public Option<List<T>> commaSeparated() {
    return listOf(
        text ->
            Stream.of(text.split("(?<!\\\\),", -1)).map(item -> item.replace("\\,", ",").strip()));
  }

  /**
   * The same option for one side of a task, with no default of its own. See {@link Options#side}.
   */
  public Option<T> forSide(String side) {
    String what = "As --" + name + ", for the " + side + " side only.";
    return new Option<>(side + "-" + name, label, what, parser, traits, null, syntax);
  }

  public String name() {
    return name;
  }

  public String label() {
    return label;
  }

  public String description() {
    return description;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  public Syntax syntax() {
    return syntax;
  }

  /** The words to choose from, or none if the option is no {@link Trait#CHOICE}. */
  public List<String> choices() {
    return is(Trait.CHOICE) ? List.of(label.split("\\|", -1)) : List.of();
  }

  /** The default as written, if there is one. */
  public Optional<List<String>> fallback() {
    return Optional.ofNullable(fallback);
  }

  /**
   * The value that {@code texts} stand for.
   *
   * @throws IllegalArgumentException saying what was expected instead
   */
  public T parse(List<String> texts) {
    if (texts.size() != 1 && !is(Trait.REPEATED)) {
      throw new IllegalArgumentException("expected one value");
    }
    return parser.apply(texts);
  }

  private Option<List<T>> listOf(Function<String, Stream<String>> items) {
    Function<List<String>, List<T>> each =
        texts ->
            texts.stream()
                .flatMap(items)
                .map(item -> parser.apply(List.of(item)))
                .collect(toUnmodifiableList());
    return new Option<>(name, label, description, each, traits, List.of(), syntax)
        .with(Trait.REPEATED);
  }

  private Option<T> with(Trait trait) {
    Set<Trait> more = EnumSet.of(trait);
    more.addAll(traits);
    return new Option<>(name, label, description, parser, more, fallback, syntax);
  }

  private static boolean parseBoolean(String text) {
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("expected true or false");
    }
    return Boolean.parseBoolean(text);
  }

  private static Map.Entry<String, String> parsePair(String text) {
    int equals = text.indexOf('=');
    if (equals < 1) {
      throw new IllegalArgumentException("expected KEY=VALUE");
    }
    return Map.entry(text.substring(0, equals), text.substring(equals + 1));
  }

  private static int parseInteger(String text, int least) {
    if (!text.matches("-?\\d{1,9}") || Integer.parseInt(text) < least) {
      throw new IllegalArgumentException("expected a whole number from " + least + " to 999999999");
    }
    return Integer.parseInt(text);
  }

  private static Duration parseDuration(String text) {
    if (text.equals("0")) {
      return Duration.ZERO;
    }
    Matcher parts = DURATION.matcher(text);
    if (!parts.matches()) {
      throw new IllegalArgumentException("expected a duration such as 500ms, 30s, 10m, 2h or 1d");
    }
    return Duration.of(Long.parseLong(parts.group(1)), UNITS.get(parts.group(2)));
  }
}
