package io.tablewright.hive;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.ReplacementSteps;
import io.tablewright.support.text.Conformer;
import io.tablewright.support.workspace.Access;
import io.tablewright.support.workspace.Copies;
import io.tablewright.support.workspace.FileTree;
import io.tablewright.support.workspace.Partitions;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Stages, backs up and appends to the folders of a catalog table. {@link Switchover} swaps them.
 */
final class HiveSteps extends CatalogSteps implements ReplacementSteps {
  private static final String SWITCH = "switch";
  private static final String APPEND = "recorded append";

  /** As format 1 has it: an append with no record of its files. */
  private static final String UNRECORDED_APPEND = "append";

  private static final String CREATED = "created";
  private static final String SCOPE = "scope";
  private static final String DEFAULTS = "defaults";
  private static final String SIGNATURE = "live";
  private static final String PARTITION = "partition.";

  private final Terms terms;
  private final Options options;
  private final Engine engine;
  private final List<Map<String, String>> chosen;
  private @Nullable LiveTable pinned;

  HiveSteps(
      TableName name,
      Path home,
      Terms terms,
      List<Map<String, String>> chosen,
      Impala impala,
      Options options,
      Context context)
      throws IOException {
    super(name, home, impala, context);
    this.terms = terms;
    this.options = options;
    this.chosen = chosen;
    this.engine = context.engine();
  }

  Staged append(Data data) throws IOException {
    return stageWrite(
        exchange -> {
          Partitions.requireSame(options, pinned().table.partitionColumns(), name);
          Data fitted = Conformer.into(engine, name, pinned().schema, data, options);
          long rows = write(exchange, fitted);
          planFolders(APPEND, exchange, Set.of());
          return rows;
        });
  }

  @Override
  public Data live() throws IOException {
    if (terms.purpose() == Terms.Purpose.ROLLBACK) {
      // Only the backup tells which partitions to look at.
      return Data.of(CatalogRows.read(engine, entry()));
    }
    return pinned().data(options);
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    long rows = write(exchange, data);
    Set<String> lacking = planFolders(SWITCH, exchange, Set.of());
    if (!lacking.isEmpty() && !terms.dropsPartitions()) {
      throw TablewrightException.refused(
          name,
          "the new rows lack "
              + lacking.size()
              + " of its partitions: "
              + lacking.stream().limit(5).collect(joining(", "))
              + (lacking.size() > 5 ? ", ..." : ""),
          "Pass --drop-partitions to drop those, or --partition to replace only the others");
    }
    return rows;
  }

  private long write(String exchange, Data data) throws IOException {
    return files().write(data, intake(exchange), workspace.staged(exchange), options);
  }

  @Override
  public long stage(String exchange, Backup backup) throws IOException {
    Fields manifest = backups.manifest(backup);
    pinned = look(Scope.parse(manifest.get(SCOPE)));
    backups.restore(backup, pinned.layout(), exchange);
    String defaults = manifest.find(DEFAULTS).orElse(pinned.defaults());
    if (!defaults.equals(pinned.defaults())) {
      throw TablewrightException.refused(
          "backup " + backup.id() + " of " + name,
          "its files were read with the defaults "
              + defaults
              + ", but the table now has "
              + pinned.defaults(),
          "Create the table again with those defaults");
    }
    planFolders(SWITCH, exchange, manifest.under(PARTITION).keySet());
    return backup.rows();
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return files().read(intake(exchange), workspace.staged(exchange));
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    LiveTable now = pinned();
    Fields manifest = new Fields().put(SCOPE, now.scope).put(DEFAULTS, now.defaults());
    now.folders.homes().forEach((path, home) -> manifest.put(PARTITION + path, home));
    draft
        .rows(now.rows())
        .partitions(now.scope.isWhole() ? null : now.scope.toString().replace("\n", " "));
    return backups.copy(exchange, now.folders.files(), now.layout(), manifest, draft);
  }

  /**
   * Notes in the journal where each partition's files go.
   *
   * @param empty partitions to keep though they have no staged files
   * @return the live partitions that are not staged
   */
  private Set<String> planFolders(String way, String exchange, Set<String> empty)
      throws IOException {
    LiveTable now = pinned();
    Placement placement = new Placement(name, now, storage, workspace.staged(exchange));
    Map<String, Path> homes = placement.homes(empty);
    Set<String> lacking = new TreeSet<>(now.folders.homes().keySet());
    lacking.removeAll(homes.keySet());
    if (way.equals(SWITCH)) {
      homes.putAll(now.folders.homes());
      lacking.forEach(path -> plan(Switchover.DROPPED + path, ""));
      now.folders
          .files()
          .forEach((path, file) -> plan(Switchover.OLD + path, Switchover.stamp(file)));
    }
    for (Map.Entry<String, Path> home : homes.entrySet()) {
      FileTree.makeFolder(storage, FileTree.child(workspace.staged(exchange), home.getKey()));
      plan(Switchover.HOME + home.getKey(), home.getValue().toUri());
    }
    if (way.equals(APPEND)) {
      homes.keySet().stream()
          .filter(path -> !now.folders.homes().containsKey(path))
          .forEach(path -> plan(HiveAppend.ADDED + path, ""));
    }
    plan(WAY, way);
    plan(CREATED, now.table.createdAt());
    plan(SCOPE, now.scope);
    plan(SIGNATURE, now.signature());
    return lacking;
  }

  /** The copy that goes into the table's own folders while readers use the staged one. */
  @Override
  public Map<String, String> prepare(String exchange) throws IOException {
    Map<String, String> details = new HashMap<>(super.prepare(exchange));
    if (SWITCH.equals(details.get(WAY))) {
      Map<String, FileStatus> staged = FileTree.visible(storage, workspace.staged(exchange));
      Path spare = Switchover.spare(workspace, exchange);
      Copies.make(engine, staged, spare);
      Access.inherit(storage, workspace.table(), spare);
      staged.forEach(
          (path, file) -> details.put(Switchover.NEW + path, String.valueOf(file.getLen())));
    }
    return details;
  }

  @Override
  public boolean exchange(Journal journal, Guard guard) throws IOException {
    if (!isOfFolders(journal)) {
      return super.exchange(journal, guard);
    }
    if (!isOwn(journal)) {
      throw belongsToAnother(journal);
    }
    if (entry().createdAt() != Long.parseLong(journal.detail(CREATED))) {
      return false;
    }
    if (!journal.detail(WAY).equals(SWITCH)) {
      appending(journal).run(guard);
      return true;
    }
    Switchover switchover = switchover(journal);
    if (switchover.isUntouched() && hasChanged(journal)) {
      return false;
    }
    switchover.run(guard, terms.grace());
    return true;
  }

  private boolean hasChanged(Journal journal) throws IOException {
    return !look(Scope.parse(journal.detail(SCOPE))).signature().equals(journal.detail(SIGNATURE));
  }

  @Override
  public boolean isUntouched(Journal journal) throws IOException {
    return journal.detail(WAY).equals(SWITCH)
        ? isOwn(journal) && switchover(journal).isUntouched()
        : super.isUntouched(journal);
  }

  @Override
  public boolean takeBack(Journal journal) throws IOException {
    switch (isOwn(journal) ? journal.detail(WAY) : "") {
      case SWITCH:
        return switchover(journal).takeBack();
      case APPEND:
        return appending(journal).takeBack();
      case UNRECORDED_APPEND:
        return takeBackUnrecorded(
            journal,
            workspace.scratch(journal.exchange(), "begun"),
            appending(journal).unregistered().isEmpty(),
            rest -> appending(journal).run(() -> {}));
      default:
        return super.takeBack(journal);
    }
  }

  @Override
  public void finish(Journal journal) throws IOException {
    if (isOfFolders(journal)) {
      if (!journal.detail(WAY).equals(SWITCH)) {
        appending(journal).dropStatistics();
      }
      boolean isWhole = journal.detail(WAY).equals(SWITCH) && journal.detail(SCOPE).isEmpty();
      catalog.setRows(entry(), isWhole ? journal.rows() : -1);
    }
    super.finish(journal);
  }

  private static boolean isOfFolders(Journal journal) {
    return Set.of(SWITCH, APPEND, UNRECORDED_APPEND).contains(journal.detail(WAY));
  }

  private Switchover switchover(Journal journal) {
    return new Switchover(journal, entry(), catalog, impala, workspace);
  }

  private HiveAppend appending(Journal journal) {
    return new HiveAppend(journal, entry(), catalog, workspace);
  }

  private Path intake(String exchange) {
    return workspace.scratch(exchange, "intake");
  }

  private TableFiles files() throws IOException {
    return new TableFiles(name, pinned().table, pinned().declared, context);
  }

  private LiveTable pinned() throws IOException {
    if (pinned == null) {
      pinned = look(chosen);
    }
    return pinned;
  }

  private LiveTable look(List<Map<String, String>> partitions) throws IOException {
    return new LiveTable(name, entry(), partitions, catalog, engine);
  }
}
