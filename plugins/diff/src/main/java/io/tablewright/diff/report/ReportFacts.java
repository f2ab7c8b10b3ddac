package io.tablewright.diff.report;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.Context;
import io.tablewright.api.connector.Folder;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Option;
import io.tablewright.api.option.Option.Trait;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.TableName;
import io.tablewright.support.html.Html;
import io.tablewright.support.html.Widgets;
import io.tablewright.support.http.DocumentOptions;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What an auditor needs to know about a comparison. No fact holds a secret. */
public final class ReportFacts {
  private ReportFacts() {}

  /** When it ran, and with what. */
  public static Html ofRun(Context context) {
    String version = Context.class.getPackage().getImplementationVersion();
    return Html.join(
        Widgets.fact("Started", Widgets.time(context.clock())),
        Widgets.fact("Tool", "Tablewright " + Objects.toString(version, "(unpackaged)")));
  }

  /**
   * Where a table is, and which state of it was read. One without versions is known by its files.
   */
  public static Html ofTable(String label, Table table, Optional<String> origin, Context context)
      throws IOException {
    TableName name = table.name();
    StringJoiner text = new StringJoiner(", ").add(name.reference());
    String location = name.location();
    if (location != null && !name.reference().startsWith(location)) {
      text.add("at " + location);
    }
    if (origin.isPresent()) {
      text.add(origin.get());
    } else if (!table.paths().isEmpty()) {
      text.add(files(table.paths(), context));
    }
    return Widgets.fact(label, context.redact(text.toString()));
  }

  private static String files(List<Path> paths, Context context) throws IOException {
    Storage storage = context.engine().storage();
    List<FileStatus> roots = new ArrayList<>();
    storage.each(paths, storage::status).forEach(root -> root.ifPresent(roots::add));
    List<FileStatus> files = visibleFiles(roots, storage);
    long newest = files.stream().mapToLong(FileStatus::getModificationTime).max().orElse(0);
    return String.format(
        Locale.ROOT,
        "%,d %s of %,d bytes%s",
        files.size(),
        files.size() == 1 ? "file" : "files",
        files.stream().mapToLong(FileStatus::getLen).sum(),
        files.isEmpty()
            ? ""
            : ", last written "
                + Widgets.time(
                    Clock.fixed(Instant.ofEpochMilli(newest), context.engine().timeZone())));
  }

  private static List<FileStatus> visibleFiles(List<FileStatus> entries, Storage storage)
      throws IOException {
    List<FileStatus> files = new ArrayList<>();
    storage
        .each(
            entries,
            entry ->
                entry.isFile()
                    ? List.of(entry)
                    : visibleFiles(new Folder(storage, entry.getPath()).visibleEntries(), storage))
        .forEach(files::addAll);
    return files;
  }

  /** Those of some options that were given, as on a command line. */
  public static Html ofOptions(
      String label, List<Option<?>> declared, Options given, Context context) {
    StringJoiner line = new StringJoiner("  ");
    for (Option<?> option : declared) {
      for (String text : option.is(Trait.SECRET) ? List.<String>of() : given.texts(option)) {
        String shown = option.is(Trait.PATH) ? DocumentOptions.withoutSecrets(text) : text;
        String value = shown.matches("[^\\s']+") ? " " + shown : " \"" + shown + "\"";
        String flag = option.is(Trait.POSITIONAL) ? "" : "--" + option.name();
        line.add(option.is(Trait.FLAG) && text.equals("true") ? flag : (flag + value).strip());
      }
    }
    return Widgets.fact(label, context.redact(line.toString()));
  }

  public static Html ofLinesSkipped(Map<String, Long> byReason) {
    return Widgets.fact(
        "Lines skipped",
        byReason.entrySet().stream()
            .map(
                lines ->
                    lines.getKey().replace('_', ' ') + ": " + Widgets.grouped(lines.getValue()))
            .collect(joining(", ")));
  }
}
