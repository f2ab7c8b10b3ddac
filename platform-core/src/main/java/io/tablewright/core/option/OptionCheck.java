package io.tablewright.core.option;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.core.secret.Secrets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Checks given values against declarations, and finds every fault at once. */
public final class OptionCheck {
  private final Secrets secrets;
  private final Function<Option<?>, String> spelling;

  /** A check whose messages name options as YAML keys, and not as flags. */
  public OptionCheck(Secrets secrets) {
    this(secrets, Option::name);
  }

  /** For options that the user knows by another spelling, such as {@code --name}. */
  public OptionCheck(Secrets secrets, Function<Option<?>, String> spelling) {
    this.secrets = secrets;
    this.spelling = spelling;
  }

  /** The checked options. If there are faults, throws one error that lists them all. */
  public Options require(String owner, List<Option<?>> declared, Map<String, List<String>> given) {
    Faults faults = new Faults();
    Options options = check(declared, given, (key, fault) -> faults.add(fault));
    faults.throwIfAny(owner);
    return options;
  }

  /**
   * The options, with the references in secret ones resolved.
   *
   * @param faults takes the key and the text of each fault
   */
  public Options check(
      List<Option<?>> declared,
      Map<String, List<String>> given,
      BiConsumer<String, String> faults) {
    Set<String> names = declared.stream().map(Option::name).collect(toSet());
    List<String> spelled = declared.stream().map(spelling).collect(toList());
    for (String key : given.keySet()) {
      if (!names.contains(key)) {
        faults.accept(key, key + " is not known. " + Spelling.hint(key, spelled) + ".");
      }
    }
    Map<String, List<String>> values = new HashMap<>();
    for (Option<?> option : declared) {
      List<String> texts = given.getOrDefault(option.name(), List.of());
      try {
        if (!texts.isEmpty()) {
          values.put(option.name(), checked(option, texts));
        } else if (option.is(Trait.REQUIRED)) {
          faults.accept(
              option.name(), spelling.apply(option) + " is required: " + option.description());
        }
      } catch (TablewrightException unresolved) {
        faults.accept(option.name(), TablewrightException.describe(unresolved));
      } catch (IllegalArgumentException wrong) {
        String shown = option.is(Trait.SECRET) ? "" : " '" + String.join("', '", texts) + "'";
        faults.accept(
            option.name(), spelling.apply(option) + shown + ": " + wrong.getMessage() + ".");
      }
    }
    return Options.of(values);
  }

  private List<String> checked(Option<?> option, List<String> texts) {
    List<String> values =
        option.is(Trait.SECRET) ? texts.stream().map(secrets::reveal).collect(toList()) : texts;
    option.parse(values);
    return List.copyOf(values);
  }
}
