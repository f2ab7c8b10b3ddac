package io.tablewright.support.many;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.JsonNode;
import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.TableName;
import io.tablewright.support.TableSelection;
import io.tablewright.support.Wildcard;
import io.tablewright.support.contract.YamlTree;
import io.tablewright.support.http.DocumentOptions;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The file that gives single tables options of their own. Under {@code tables}, each name or
 * pattern has options as a pipeline's step has them. One file serves several commands, as each
 * passes over the options of the others.
 */
final class TableRules {
  /** The key for what stands in the place of {@code {table}}. */
  private static final Option<String> NAME = Option.text("name", "NAME", "");

  /** These lists are one value, which a table's own replaces. Other lists add up. */
  private static final Set<String> WHOLE_LISTS = Set.of("key", "columns", "partition-by");

  private final String file;
  private final Map<String, Option<?>> known = new HashMap<>();
  private final Set<String> foreign = new HashSet<>();
  private final Map<String, Map<Option<?>, List<String>>> entries = new LinkedHashMap<>();
  private final Set<String> used = new HashSet<>();

  TableRules(String task, Optional<String> file, Context context) throws IOException {
    this.file = file.orElse("");
    if (file.isEmpty()) {
      return;
    }
    known.put(NAME.name(), NAME);
    context
        .taskOptions()
        .forEach(
            (name, options) ->
                options.forEach(
                    option -> {
                      if (name.equals(task)) {
                        known.put(option.name(), option);
                      } else {
                        foreign.add(option.name());
                      }
                    }));
    JsonNode root = YamlTree.parse(this.file, read(context.engine().storage()));
    if (root.size() != 1 || !root.path("tables").isObject()) {
      throw fault(
          "it is not a mapping with the one key 'tables'", "Write tables: {orders: {key: id}}");
    }
    root.get("tables")
        .fields()
        .forEachRemaining(
            table -> entries.put(table.getKey(), entry(table.getKey(), table.getValue())));
  }

  private String read(Storage storage) throws IOException {
    Path path = storage.document(file);
    if (storage
        .status(path)
        .filter(status -> status.isFile() && status.getLen() <= DocumentOptions.MAX_BYTES)
        .isEmpty()) {
      throw fault("there is no such file, or it is larger than 8 MB", "Check --rules");
    }
    try (InputStream in = storage.fileSystem(path).open(path)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private Map<Option<?>, List<String>> entry(String table, JsonNode given) {
    if (!given.isObject()) {
      throw fault(table + " has no options", "Write them as in {key: id}");
    }
    Map<Option<?>, List<String>> values = new LinkedHashMap<>();
    for (String key : (Iterable<String>) given::fieldNames) {
      Option<?> option = known.get(key);
      if (option == null ? !foreign.contains(key) : isOfTheCall(option)) {
        throw fault(
            table + ": " + key + " is no option that one table can have",
            "Check its spelling, or pass it to the command");
      }
      if (option != null) {
        List<String> texts = texts(given.get(key)).collect(toList());
        try {
          option.parse(texts);
        } catch (IllegalArgumentException wrong) {
          throw fault(table + ": " + key + ": " + wrong.getMessage(), "Mend it").causedBy(wrong);
        }
        values.put(option, texts);
      }
    }
    return values;
  }

  private static boolean isOfTheCall(Option<?> option) {
    return TableSet.OPTIONS.contains(option)
        || Stream.of(Trait.TABLE, Trait.WRITTEN, Trait.SECRET).anyMatch(option::is);
  }

  /** A mapping is a list of {@code KEY=VALUE}. */
  private static Stream<String> texts(JsonNode value) {
    List<String> texts = new ArrayList<>();
    if (value.isObject()) {
      value
          .fields()
          .forEachRemaining(
              pair ->
                  texts(pair.getValue()).forEach(text -> texts.add(pair.getKey() + "=" + text)));
    } else if (value.isArray()) {
      value.forEach(item -> texts(item).forEach(texts::add));
    } else if (!value.isNull()) {
      texts.add(value.asText());
    }
    return texts.stream();
  }

  /**
   * The options that the entries for a table give it. A name wins over a pattern, and otherwise the
   * later entry does.
   *
   * @param all the spellings of all tables. A name in just one's letter case is not meant for
   *     another
   */
  Map<Option<?>, List<String>> of(TableName table, Set<String> all) {
    Map<Option<?>, List<String>> own = new LinkedHashMap<>();
    List<String> spellings = TableSelection.spellings(table);
    entries.keySet().stream()
        .filter(
            key ->
                all.contains(key)
                    ? spellings.contains(key)
                    : spellings.stream().anyMatch(Wildcard.of(key)::matches))
        .sorted(comparing(key -> !key.contains("*")))
        .forEachOrdered(
            key -> {
              used.add(key);
              requireNonNull(entries.get(key))
                  .forEach(
                      (option, texts) ->
                          own.merge(option, texts, (old, more) -> merged(option, old, more)));
            });
    return own;
  }

  /** The command's options with a table's own. */
  static Options apply(Map<Option<?>, List<String>> own, Options common) {
    Options all = common;
    for (Map.Entry<Option<?>, List<String>> rule : own.entrySet()) {
      List<String> texts = merged(rule.getKey(), common.texts(rule.getKey()), rule.getValue());
      all = all.with(rule.getKey(), texts.toArray(String[]::new));
    }
    return all;
  }

  static Optional<String> name(Options options) {
    return options.find(NAME);
  }

  private static List<String> merged(Option<?> option, List<String> old, List<String> more) {
    return option.is(Trait.REPEATED) && !WHOLE_LISTS.contains(option.name())
        ? Stream.concat(old.stream(), more.stream()).distinct().collect(toList())
        : more;
  }

  /** A mistyped name would leave its table without its rules. */
  void requireAllUsed() {
    for (String pattern : entries.keySet()) {
      if (!used.contains(pattern)) {
        throw fault("no table matches its entry " + pattern, "Check the name, or remove the entry");
      }
    }
  }

  private TablewrightException fault(String cause, String remedy) {
    return TablewrightException.invalid(file, cause, remedy);
  }
}
