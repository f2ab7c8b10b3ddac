package io.tablewright.hive;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.CreatingConnector;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Outcome;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.LoadSteps;
import io.tablewright.support.folder.FolderSteps;
import io.tablewright.support.folder.ForeignWork;
import io.tablewright.support.folder.Publisher;
import io.tablewright.support.parquet.write.ParquetOutput;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Stages and backs up the rows of a catalog table, and plans how they are published. */
final class HiveSteps extends FolderSteps implements LoadSteps {
  private static final String SCOPE = "scope";
  private static final String DEFAULTS = "defaults";

  private static final String PARTITION = "partition.";

  private final CatalogTable target;
  private final Terms terms;
  private final Options options;
  private final Engine engine;
  private final List<Map<String, String>> chosen;
  private @Nullable TableSnapshot pinned;

  HiveSteps(
      TableName name,
      Path home,
      Terms terms,
      List<Map<String, String>> chosen,
      Impala impala,
      Options options,
      Context context)
      throws IOException {
    // On a cluster, this refuses a folder that only the driver can reach.
    super(name, context.engine().storage().path(home.toString()), context);
    this.target = new CatalogTable(name, impala, context.engine());
    this.terms = terms;
    this.options = options;
    this.chosen = chosen;
    this.engine = context.engine();
  }

  Staged create(Data data) throws IOException {
    String format = options.get(CreatingConnector.FORMAT).toLowerCase(Locale.ROOT);
    if (!format.equals("parquet") && context.tables().adopter(format).isEmpty()) {
      throw TablewrightException.invalid(
          name,
          "a new table cannot have the format " + format,
          "Choose parquet or delta, or create the table with sql and append to it");
    }
    return stageWrite(
        exchange -> {
          String folder = workspace.staged(exchange).toString();
          if (target.find().isEmpty() && !FileTree.visible(storage, workspace.table()).isEmpty()) {
            throw TablewrightException.invalid(
                name, "its folder " + name.location() + " already holds files", "Move them away");
          }

          plan(
              new HiveCreation(
                  table,
                  target,
                  creation(),
                  HiveCreation.definition(format, data.schema(), options)));
          Options stored = format.equals("parquet") ? ParquetOutput.keepingInt96(options) : options;
          try (Staged files = context.tables().stageNew(folder, format, data, stored)) {
            Outcome outcome = files.commit();
            if (!outcome.equals(Outcome.COMMITTED)) {
              // That commit was out of sight, so its own words would mislead.
              throw new IOException(name + " cannot be staged: " + outcome.reason());
            }
            return files.rows();
          }
        });
  }

  Staged append(Data data) throws IOException {
    return stageWrite(exchange -> stageLoad(exchange, Changes.of(data, Optional.empty())));
  }

  @Override
  public long stageLoad(String exchange, Changes changes) throws IOException {
    ParquetOutput.requireSamePartitions(options, pinned().table.partitionColumns(), name);
    long rows =
        write(exchange, Conformer.into(engine, name, pinned().schema, changes.inserted(), options));
    Map<String, Path> homes = stagedHomes(exchange, Set.of());
    Set<String> added = new TreeSet<>(homes.keySet());
    added.removeAll(pinned().folders.homes().keySet());
    plan(new HiveAppend(table, target, targetFolders(exchange, homes), added));
    return rows;
  }

  @Override
  public Data live() throws IOException {
    if (terms.purpose() == Terms.Purpose.ROLLBACK) {
      // Only the backup tells which partitions to look at.
      return Data.of(CatalogRows.read(engine, target.entry()));
    }
    return pinned().data(options);
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    long rows = write(exchange, data);
    Set<String> lacking = planSwitch(exchange, Set.of());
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
    pinned = target.look(PartitionScope.parse(manifest.get(SCOPE)));
    backups.restore(backup, pinned.layout(), pinned.folders.files(), exchange);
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
    planSwitch(exchange, manifest.under(PARTITION).keySet());
    return backup.rows();
  }

  @Override
  public Data staged(String exchange) throws IOException {
    return files().read(intake(exchange), workspace.staged(exchange));
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) throws IOException {
    return backups.copy(
        exchange, pinned().folders.files(), pinned().layout(), manifest(), described(draft));
  }

  @Override
  public Backup backUpForLoad(String exchange, Backup.Builder draft) throws IOException {
    return backups.refer(
        exchange, pinned().folders.files(), pinned().layout(), manifest(), described(draft));
  }

  private Fields manifest() throws IOException {
    TableSnapshot now = pinned();
    Fields manifest = new Fields().put(SCOPE, now.scope).put(DEFAULTS, now.defaults());
    now.folders.homes().forEach((path, home) -> manifest.put(PARTITION + path, home));
    return manifest;
  }

  private Backup.Builder described(Backup.Builder draft) throws IOException {
    TableSnapshot now = pinned();
    return draft
        .rows(now.rows())
        .partitions(now.scope.isWhole() ? null : now.scope.toString().replace("\n", " "));
  }

  /**
   * Plans to replace the live files with the staged ones.
   *
   * @param empty partitions to keep though they have no staged files
   * @return the live partitions that are not staged
   */
  private Set<String> planSwitch(String exchange, Set<String> empty) throws IOException {
    LiveFolders live = pinned().folders;
    Map<String, Path> homes = stagedHomes(exchange, empty);
    Set<String> lacking = new TreeSet<>(live.homes().keySet());
    lacking.removeAll(homes.keySet());
    homes.putAll(live.homes());
    Map<String, String> oldFiles = new HashMap<>();
    live.files().forEach((path, file) -> oldFiles.put(path, Switchover.stamp(file)));
    plan(
        new HiveSwitch(
            table, target, terms.grace(), targetFolders(exchange, homes), lacking, oldFiles));
    return lacking;
  }

  private Map<String, Path> stagedHomes(String exchange, Set<String> empty) throws IOException {
    return new Placement(name, pinned(), storage, workspace.staged(exchange)).homes(empty);
  }

  /** Gives each partition a staged folder, even one without rows. */
  private TargetFolders targetFolders(String exchange, Map<String, Path> homes) throws IOException {
    for (String partition : homes.keySet()) {
      FileTree.makeFolder(storage, FileTree.child(workspace.staged(exchange), partition));
    }
    return TargetFolders.of(pinned(), homes);
  }

  @Override
  protected Publisher publisherOf(Journal journal) throws IOException {
    String way = journal.detail(Publisher.WAY);
    if (target.find().isEmpty() && !journal.details().containsKey(HiveCreation.DEFINITION)) {
      return super.publisherOf(journal);
    }
    if (Set.of(HiveSwitch.NAME, HiveAppend.NAME, HiveAppend.UNRECORDED).contains(way)) {
      if (!table.owns(journal)) {
        return new ForeignWork(false);
      }
      return way.equals(HiveSwitch.NAME)
          ? HiveSwitch.read(journal, table, target, terms.grace())
          : HiveAppend.read(journal, table, target);
    }
    String definition = journal.details().get(HiveCreation.DEFINITION);
    return definition == null
        ? super.publisherOf(journal)
        : new HiveCreation(table, target, folderPublisherOf(journal).orElseThrow(), definition);
  }

  @Override
  public void announce() throws IOException {
    CatalogEntry entry = target.entry();
    context.engine().spark().catalog().refreshTable(entry.identifier());
    if (context.tables().adopter(entry.provider()).isEmpty()) {
      target.impala.confirm(name, entry, () -> CatalogRows.count(context.engine(), entry));
    }
  }

  private Path intake(String exchange) {
    return workspace.scratch(exchange, "intake");
  }

  private HiveFiles files() throws IOException {
    return new HiveFiles(name, pinned().table, pinned().declared, context);
  }

  private TableSnapshot pinned() throws IOException {
    if (pinned == null) {
      pinned = target.look(chosen);
    }
    return pinned;
  }
}
