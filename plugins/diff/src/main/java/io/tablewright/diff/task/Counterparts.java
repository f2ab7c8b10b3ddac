package io.tablewright.diff.task;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableTemplate;
import io.tablewright.api.table.Tables;
import io.tablewright.support.Wildcard;
import io.tablewright.support.many.TableCall;
import io.tablewright.support.many.TableSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The tables on the side of a diff that a template names. Safe for threads. */
final class Counterparts {
  private final String pattern;
  private final boolean isPatternAPath;
  private final Option<String> side;
  private final TableSet set;
  private final TableTemplate template;
  private final Tables tables;
  private final List<Table> all;
  private final Set<String> claimed = ConcurrentHashMap.newKeySet();
  private final boolean isOneTable;

  /** Takes the pattern that finds the tables of the other side. */
  Counterparts(String pattern, Option<String> side, Options options, TableSet set, Context context)
      throws IOException {
    this.tables = context.tables();
    Optional<Path> path = tables.path(pattern);
    this.pattern = pattern;
    this.isPatternAPath = path.isPresent();
    this.isOneTable = path.map(Storage::display).equals(Optional.of(set.calls().get(0).name()));
    this.side = side;
    this.set = set;
    this.template = TableTemplate.of(options.get(side), tables);
    this.all =
        TableSet.search(
            TableTemplate.pattern(options.get(side)), options.side(side.name()), context);
  }

  /** A table's counterpart. A path may be in another letter case, as a catalog's name may. */
  Optional<Table> claim(TableCall call) throws IOException {
    String reference = call.filled(side).orElseThrow();
    Options reading = call.options().side(side.name());
    Optional<String> path = tables.path(reference).map(Storage::display);
    List<String> alike =
        all.stream()
            .map(table -> table.name().reference())
            .filter(name -> name.equalsIgnoreCase(path.orElse("")))
            .collect(toList());
    // Claimed first, so that a table which cannot be opened is reported once.
    path.ifPresent(claimed::add);
    Optional<Table> found = tables.find(reference, reading);
    if (found.isEmpty() && alike.size() == 1) {
      found = tables.find(alike.get(0), reading);
    }
    found.ifPresent(table -> claimed.add(table.name().reference()));
    return found;
  }

  /** Those that no table has claimed, though the other side's pattern would have found one. */
  List<Table> unclaimed() {
    return all.stream()
        .filter(table -> !claimed.contains(table.name().reference()))
        .filter(table -> table instanceof BrokenTable || isInScope(template.partsIn(table.name())))
        .filter(set::includes)
        .collect(toList());
  }

  /** Where the parts leave it open, a table counts: a difference too many does less harm. */
  private boolean isInScope(Map<String, String> parts) {
    if (isPatternAPath) {
      String last = TableTemplate.withoutEnding(pattern.replaceAll("/+$|.*[/:](?!$)", ""));
      return !isOneTable
          && (!last.matches("[^?\\[{]*\\*[^?\\[{]*") || fits(last, parts.get("table")));
    }
    List<String> names =
        new ArrayList<>(List.of(pattern.replaceFirst("[^:]*:", "").split("\\.", -1)));
    if (names.stream().anyMatch(name -> name.matches("(?s).*[\"`\\[].*"))) {
      return true;
    }
    Collections.reverse(names);
    return fits(names.get(0), parts.get("table"))
        && (names.size() < 2 || fits(names.get(1), parts.get("schema")))
        && (names.size() < 3 || fits(names.get(2), parts.get("database")));
  }

  private static boolean fits(String pattern, @Nullable String part) {
    return part == null || Wildcard.of(pattern).matches(part);
  }
}
