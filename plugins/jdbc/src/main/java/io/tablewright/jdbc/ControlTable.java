package io.tablewright.jdbc;

import io.tablewright.api.replace.Backup;
import io.tablewright.support.exchange.BackupRecord;
import io.tablewright.support.exchange.ControlStore;
import io.tablewright.support.exchange.Lease;
import io.tablewright.support.exchange.Pause;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * One target's leases, journals and backups. Each run has a row, which holds its lease, then its
 * journal too, and in the end only its backup. Nothing here relies on keys, which a Synapse pool
 * does not enforce, nor on counts of changed rows, which a server may be set not to send.
 */
public final class ControlTable implements ControlStore {
  static final String COLUMNS =
      "target_key VARCHAR(16) NOT NULL, exchange_id VARCHAR(16) NOT NULL,"
          + " target_name VARCHAR(1000), holder VARCHAR(1000), beat DECIMAL(19, 0),"
          + " journal VARCHAR(4000), exchanged SMALLINT, backup_record VARCHAR(2000),"
          + " backup_checksum VARCHAR(100)";

  /** The beat of a run that has asked for the lease, and does not have it yet. */
  private static final long CANDIDATE = -1;

  /** The column {@code exchanged} has these for what became of a run's transaction. */
  private static final int PENDING = 0;

  private static final int COMMITTED = 1;
  private static final int REVOKED = 2;

  private static final int LOOKS_AT_RIVALS = 50;
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);

  private final WorkTables workspace;
  private final Database database;
  private final String key;
  private final String table;
  private final String ofTarget;
  private final String ofRun;

  private ControlTable(WorkTables workspace, String key) {
    this.key = key;
    this.workspace = workspace;
    this.database = workspace.database();
    this.table = database.dialect().quote(workspace.control());
    this.ofTarget = " WHERE target_key = '" + key + "'";
    this.ofRun = ofTarget + " AND exchange_id = ?";
  }

  public static ControlTable ofExchanges(WorkTables workspace) {
    return new ControlTable(workspace, workspace.key());
  }

  /** Any number of these hold a lease at once, and none has a journal or a backup. */
  public static ControlTable ofAppends(WorkTables workspace) {
    return new ControlTable(workspace, workspace.appendKey());
  }

  @Override
  public Optional<Lease> lease() {
    return leases().stream().findFirst();
  }

  /**
   * Each candidate adds its row and then looks for others, so that of two, at least one sees the
   * other. The higher token gives way, and the lower waits for that.
   */
  @Override
  public boolean acquire(Lease lease) throws IOException {
    String token = lease.token();
    add(Lease.of(token, lease.holder(), CANDIDATE));
    for (int look = 0; look < LOOKS_AT_RIVALS; look++) {
      List<Lease> rivals = new ArrayList<>(leases());
      rivals.removeIf(other -> other.token().equals(token));
      if (rivals.isEmpty()) {
        renew(lease);
        return lease().equals(Optional.of(lease));
      }
      if (rivals.stream().anyMatch(r -> r.beat() != CANDIDATE || r.token().compareTo(token) < 0)) {
        break;
      }
      Pause.of(BETWEEN_LOOKS);
    }
    release(lease);
    return false;
  }

  /** Adds a run's row, whatever others there are. */
  public void add(Lease lease) {
    call(
        session -> {
          session.execute("DELETE FROM " + table + ofRun, lease.token());
          return session.execute(
              "INSERT INTO "
                  + table
                  + " (target_key, exchange_id, target_name, holder, beat, exchanged)"
                  + (" VALUES (?, ?, ?, ?, " + lease.beat() + ", " + PENDING + ")"),
              key,
              lease.token(),
              workspace.subject(),
              lease.holder());
        });
  }

  public boolean has(String run) {
    return leases().stream().anyMatch(lease -> lease.token().equals(run));
  }

  @Override
  public void renew(Lease lease) {
    update("beat = " + lease.beat() + ofRun + " AND holder IS NOT NULL", lease.token());
  }

  @Override
  public void release(Lease lease) {
    clear("holder", lease.token());
  }

  @Override
  public Optional<String> journal() {
    return select("journal", " AND journal IS NOT NULL", row -> row.getString(1)).stream()
        .findAny();
  }

  @Override
  public boolean writeJournal(Lease lease, String text) throws IOException {
    try {
      update("journal = ?" + ofRun + " AND holder IS NOT NULL", text, lease.token());
      return journal().equals(Optional.of(text));
    } catch (SqlFailure unconfirmed) {
      throw new IOException(unconfirmed);
    }
  }

  @Override
  public void clearJournal(String exchange) {
    clear("journal", exchange);
  }

  public boolean isCommitted(String run) {
    return call(session -> isCommitted(session, run));
  }

  boolean isCommitted(Session session, String run) throws SQLException {
    return session.number("SELECT MAX(exchanged) FROM " + table + ofRun, run) == COMMITTED;
  }

  /** Part of the transaction that changes the target, which must not commit if it was revoked. */
  public void markCommitted(Session session, String run) throws SQLException {
    // Where the count tells, no query follows: it could deadlock with another run's mark.
    if (session.execute(decide(COMMITTED), run) != 1 && !isCommitted(session, run)) {
      throw Fault.OTHER.error("another run took this one for dead, and called it off");
    }
  }

  /**
   * Calls a run's transaction off, unless it has committed. A commit that is still under way holds
   * the row, so this waits for it; one that comes later cannot mark the row.
   *
   * @return whether it is called off
   */
  public boolean revoke(String run) {
    execute(decide(REVOKED), run);
    return !isCommitted(run);
  }

  private String decide(int outcome) {
    return "UPDATE "
        + table
        + " SET exchanged = "
        + outcome
        + ofRun
        + " AND exchanged = "
        + PENDING;
  }

  /** Newest first. */
  public List<Backup> backups() {
    List<Backup> backups =
        select(
            "backup_record",
            " AND backup_record IS NOT NULL",
            row -> BackupRecord.decode(row.getString(1), workspace.subject()));
    backups.sort(Comparator.comparingLong(Backup::id).reversed());
    return backups;
  }

  public void addBackup(Backup backup, Checksum rows) {
    update(
        "backup_record = ?, backup_checksum = ?" + ofRun,
        BackupRecord.encode(backup),
        rows.toString(),
        backup.exchange());
  }

  public Checksum checksumOf(Session session, Backup backup) throws SQLException {
    return Checksum.parse(
        session.texts("SELECT backup_checksum FROM " + table + ofRun, backup.exchange()).get(0));
  }

  public void removeBackup(Backup backup) {
    clear("backup_record", backup.exchange());
  }

  /** The holder first, then any candidates. */
  public List<Lease> leases() {
    return select(
        "exchange_id, holder, beat",
        " AND holder IS NOT NULL ORDER BY beat DESC, exchange_id",
        row -> Lease.of(row.getString(1), row.getString(2), row.getLong(3)));
  }

  private <T> List<T> select(String columns, String rest, Session.Mapper<T> mapper) {
    String sql = "SELECT " + columns + " FROM " + table + ofTarget + rest;
    return call(session -> session.query(sql, mapper));
  }

  private void update(String rest, String... parameters) {
    execute("UPDATE " + table + " SET " + rest, parameters);
  }

  /** Empties a column of a run's row, and removes the row once nothing is left in it. */
  private void clear(String column, String exchange) {
    update(column + " = NULL" + ofRun, exchange);
    execute(
        "DELETE FROM "
            + table
            + ofRun
            + " AND holder IS NULL AND journal IS NULL AND backup_record IS NULL",
        exchange);
  }

  private void execute(String sql, String... parameters) {
    call(session -> session.execute(sql, parameters));
  }

  /** What this table refuses is no fault of the user's rows. */
  private <T> T call(Session.Call<T> work) {
    return database.call(
        workspace.subject(),
        session -> {
          try {
            return work.on(session);
          } catch (SQLException error) {
            throw database.endpoint().vendor().diagnose(error) == Fault.DATA
                ? Fault.OTHER.error(table + " refused a record: " + error.getMessage())
                : error;
          }
        });
  }
}
