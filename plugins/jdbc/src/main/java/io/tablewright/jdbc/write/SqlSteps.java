package io.tablewright.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.table.Changes;
import io.tablewright.api.table.Data;
import io.tablewright.jdbc.Checksum;
import io.tablewright.jdbc.ControlTable;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Landing;
import io.tablewright.jdbc.Receipt;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.SqlFailure;
import io.tablewright.jdbc.Swap;
import io.tablewright.jdbc.SwapPlan;
import io.tablewright.jdbc.WorkTables;
import io.tablewright.jdbc.WritingCalls;
import io.tablewright.jdbc.read.SqlTable;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.exchange.LoadSteps;
import io.tablewright.support.exchange.RecordStore;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.StructType;

/**
 * The steps of one refresh, load or rollback of a SQL table. The exchange of an earlier run is
 * never carried on: unless it is complete, it is called off.
 */
final class SqlSteps implements LoadSteps {
  /** In version 1, which has no such detail, a pool's backup is a copy. */
  private static final String VERSION = "version";

  private static final int THIS_VERSION = 2;
  private static final String BEFORE = "before";
  private static final String ATTEMPTS = "attempts";
  private static final String UPDATE = "update";
  private static final String RESTORES = "restores";

  /** The backup is not of the rows that were checked, so the exchange is refused. */
  private static final String STALE = "stale";

  /** The roles of the tables that an exchange's lease covers. */
  private static final String ROLES =
      "(?!" + WorkTables.APPEND + "|" + WorkTables.KEPT + ")[a-z0-9]+";

  private final SqlTable target;
  private final WorkTables workspace;
  private final WritingCalls writing;
  private final Database database;
  private final ControlTable control;
  private final List<SqlColumn> columns;

  /** What this run has learnt, for the journal. */
  private final Map<String, String> details =
      new HashMap<>(Map.of(VERSION, String.valueOf(THIS_VERSION)));

  private final Map<String, Swap> swaps = new HashMap<>();

  /** What a load does in place of replacing all rows. */
  private Optional<Session.Step> change = Optional.empty();

  private long stagedRows;
  private String ownExchange = "";

  SqlSteps(SqlTable target, WorkTables workspace, WritingCalls writing) {
    this.target = target;
    this.workspace = workspace;
    this.writing = writing;
    this.database = target.database();
    this.control = ControlTable.ofExchanges(workspace);
    this.columns = target.columns();
  }

  @Override
  public String kind() {
    return "sql";
  }

  @Override
  public Data live() {
    String table = database.dialect().quote(target.relation());
    details.put(BEFORE, call(session -> writing.checksum(session, table, columns)).toString());
    return target.rowsOf(table, columns);
  }

  @Override
  public long stage(String exchange, Data data) throws IOException {
    Receipt receipt = writing.loader().load(database, landing(exchange), data);
    details.put(ATTEMPTS, receipt.attempts().stream().map(String::valueOf).collect(joining(" ")));
    stagedRows = receipt.rows();
    return stagedRows;
  }

  /** The rows wait in landing tables, until one transaction updates and inserts them. */
  @Override
  public long stageLoad(String exchange, Changes changes) throws IOException {
    StructType given = changes.inserted().schema();
    List<SqlColumn> loaded = WritableSqlTable.loaded(columns, given);
    List<SqlColumn> stored = SqlColumn.stored(loaded);
    Landing inserts = Landing.of(workspace.table(WorkTables.LOAD, exchange), workspace, loaded);
    Receipt inserted = land(inserts, changes.inserted());
    Session.Step insert =
        session ->
            writing.insert(
                session,
                target.relation(),
                stored,
                writing.loader().source(inserts, inserted.attempts()));
    change = Optional.of(insert);
    if (changes.update().isPresent()) {
      StructType keys = changes.update().get().keys().schema();
      List<SqlColumn> key =
          stored.stream()
              .filter(column -> ColumnNames.indexOf(keys, column.name()) >= 0)
              .collect(toList());
      Landing updates = Landing.of(workspace.table(UPDATE, exchange), workspace, loaded);
      Receipt updated = land(updates, changes.update().get().rows());
      String source = writing.loader().source(updates, updated.attempts());
      change =
          Optional.of(
              session -> {
                writing.update(session, target.relation(), stored, key, source, updated.rows());
                insert.on(session);
              });
    }
    details.put(ATTEMPTS, "");
    stagedRows = before(details).rows() + inserted.rows();
    return inserted.rows();
  }

  private Receipt land(Landing landing, Data rows) throws IOException {
    return writing
        .loader()
        .load(
            database,
            landing,
            Conformer.into(
                database.context().engine(),
                target.name(),
                SqlColumn.schemaOf(landing.columns()),
                rows,
                Options.NONE));
  }

  @Override
  public Optional<RecordStore> records() {
    return Optional.of(new SqlRecords(workspace, writing));
  }

  /** A backup is a table already, and is read where it lies. */
  @Override
  public long stage(String exchange, Backup backup) {
    Relation copy = workspace.backup(backup.exchange());
    String what = "backup " + backup.id() + " of " + workspace.subject();
    if (!call(session -> workspace.hasBackup(session, backup.exchange()))) {
      throw TablewrightException.invalid(
          what, backup.location() + " is gone", "Choose another backup");
    }
    List<SqlColumn> saved = call(session -> database.dialect().columns(session, copy));
    if (!shape(saved).equals(shape(columns))) {
      throw TablewrightException.invalid(
          what,
          "the table's columns have changed since",
          "Refresh the table from a query on " + backup.location());
    }
    if (!call(
        session -> writing.matches(session, copy, saved, control.checksumOf(session, backup)))) {
      throw TablewrightException.invalid(
          what, backup.location() + " has been changed", "Choose another backup");
    }
    details.put(RESTORES, backup.exchange());
    stagedRows = backup.rows();
    return stagedRows;
  }

  private static Map<String, List<Integer>> shape(List<SqlColumn> columns) {
    return columns.stream()
        .collect(
            toMap(
                SqlColumn::name, each -> List.of(each.jdbcType(), each.precision(), each.scale())));
  }

  @Override
  public Data staged(String exchange) {
    return target.rowsOf(source(exchange, details), columns);
  }

  @Override
  public Backup backUp(String exchange, Backup.Builder draft) {
    ownExchange = exchange;
    if (!swap(exchange, details, stagedRows).backUp()) {
      details.put(STALE, "true");
    }
    String location = workspace.reference(workspace.backup(exchange));
    return draft.rows(before(details).rows()).location(location).build();
  }

  @Override
  public Map<String, String> prepare(String exchange) {
    if (!details.containsKey(STALE)) {
      swap(exchange, details, stagedRows).prepare();
    }
    return details;
  }

  @Override
  public boolean exchange(Journal journal, Guard guard) throws IOException {
    if (journal.details().containsKey(STALE)) {
      return false;
    }
    if (isOwn(journal) ? swap(journal).carryOut(guard) : swap(journal).settle()) {
      return true;
    }
    if (mayHaveBegun(journal)) {
      confirmUndone(journal);
    }
    return false;
  }

  @Override
  public boolean isUntouched(Journal journal) {
    return !mayHaveBegun(journal) || (!swap(journal).settle() && confirmUndone(journal));
  }

  private boolean isOwn(Journal journal) {
    return journal.exchange().equals(ownExchange);
  }

  private boolean mayHaveBegun(Journal journal) {
    return !journal.details().containsKey(STALE) && (!isOwn(journal) || swap(journal).hasBegun());
  }

  /**
   * Whether the checksum proves that the table is as before an exchange that did not take effect.
   * If not, the backup may be the only copy of some rows, and is kept.
   */
  private boolean confirmUndone(Journal journal) {
    Checksum before = before(journal.details());
    if (call(session -> writing.matches(session, target.relation(), columns, before))) {
      return true;
    }
    Backup backup = journal.backup().orElseThrow();
    if (!backups().contains(backup)
        && call(session -> workspace.hasBackup(session, journal.exchange()))) {
      control.addBackup(backup, before);
      database
          .context()
          .say(
              "Warning: "
                  + workspace.subject()
                  + ": its rows are not those from before the exchange, which are kept as backup "
                  + backup.id()
                  + ". Unless someone else has written to it, restore them with rollback --backup "
                  + backup.id()
                  + ".");
    }
    return false;
  }

  @Override
  public void finish(Journal journal) {
    control.addBackup(journal.backup().orElseThrow(), before(journal.details()));
    try {
      database.run(
          workspace.subject(), session -> writing.updateStatistics(session, target.relation()));
    } catch (SqlFailure failure) {
      database.context().say("Warning: statistics were not updated: " + failure.getMessage());
    }
  }

  @Override
  public List<String> leftovers() {
    return unwanted().values().stream().distinct().collect(toList());
  }

  @Override
  public void discard(String exchange) {
    database.run(
        workspace.subject(),
        session -> {
          for (Map.Entry<Relation, String> table : unwanted().entrySet()) {
            if (table.getValue().equals(exchange)) {
              workspace.drop(session, table.getKey());
            }
          }
        });
  }

  @Override
  public List<Backup> backups() {
    return control.backups();
  }

  /** The record goes first: a table without one is a leftover, which the next run drops. */
  @Override
  public void delete(Backup backup) {
    control.removeBackup(backup);
    discard(backup.exchange());
  }

  /** The target's work tables but for finished backups, each with its exchange. */
  private Map<Relation, String> unwanted() {
    Map<Relation, String> tables = call(session -> workspace.tables(session, ROLES));
    backups().forEach(backup -> tables.remove(workspace.backup(backup.exchange())));
    return tables;
  }

  private Swap swap(Journal journal) {
    return swap(journal.exchange(), journal.details(), journal.rows());
  }

  private Swap swap(String exchange, Map<String, String> known, long rows) {
    return swaps.computeIfAbsent(
        exchange,
        id -> {
          SwapPlan plan =
              SwapPlan.of(
                  workspace, id, columns, source(id, known), rows, before(known), version(known));
          return change.map(own -> writing.swap(plan, own)).orElseGet(() -> writing.swap(plan));
        });
  }

  private int version(Map<String, String> known) {
    int version = Integer.parseInt(known.getOrDefault(VERSION, "1"));
    if (version > THIS_VERSION) {
      throw TablewrightException.invalid(
          "the journal of " + workspace.subject(),
          "it has version " + version + ", and this release reads up to " + THIS_VERSION,
          "Use the newer release of Tablewright that wrote it");
    }
    return version;
  }

  private String source(String exchange, Map<String, String> known) {
    String restored = known.get(RESTORES);
    if (restored != null) {
      return database.dialect().quote(workspace.backup(restored));
    }
    List<Long> attempts =
        Pattern.compile("\\d+")
            .matcher(requireNonNull(known.get(ATTEMPTS)))
            .results()
            .map(number -> Long.valueOf(number.group()))
            .collect(toList());
    return writing.loader().source(landing(exchange), attempts);
  }

  private static Checksum before(Map<String, String> known) {
    return Checksum.parse(requireNonNull(known.get(BEFORE)));
  }

  private Landing landing(String exchange) {
    return Landing.of(workspace.table(WorkTables.LOAD, exchange), workspace, columns);
  }

  private <T> T call(Session.Call<T> work) {
    return database.call(workspace.subject(), work);
  }
}
