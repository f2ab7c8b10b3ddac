package io.tablewright.jdbc.write;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.LoadClaim;
import io.tablewright.api.replace.LoadableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.jdbc.ControlTable;
import io.tablewright.jdbc.Database;
import io.tablewright.jdbc.Relation;
import io.tablewright.jdbc.SqlColumn;
import io.tablewright.jdbc.WorkTables;
import io.tablewright.jdbc.WritingCalls;
import io.tablewright.jdbc.read.SqlTable;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.conform.Conformer;
import io.tablewright.support.exchange.Exchange;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/** A SQL table that also takes more rows, or others. */
public final class WritableSqlTable extends SqlTable implements LoadableTable {
  private final WritingCalls writing;
  private final Options options;

  public WritableSqlTable(
      Database database, Relation relation, Options options, WritingCalls writing) {
    super(database, relation, options);
    this.writing = writing;
    this.options = options;
  }

  @Override
  public Staged stageAppend(Data data) throws IOException {
    List<SqlColumn> columns = loaded(columns(), data.schema());
    StructType schema = SqlColumn.schemaOf(columns);
    Data rows = Conformer.into(database().context().engine(), name(), schema, data, options);
    database().run(name(), session -> writing.requireAppendable(session, columns));
    WorkTables workspace = openWorkspace();
    new DeadLandings(workspace).dropOfRefreshes(writing);
    return StagedAppend.stage(this, workspace, writing, columns, rows);
  }

  @Override
  public Set<String> optionalColumns() {
    return columns().stream()
        .filter(column -> column.origin() != SqlColumn.Origin.WRITER)
        .map(SqlColumn::name)
        .collect(toSet());
  }

  @Override
  public Claim claim(Terms terms) throws IOException {
    List<String> obstacles =
        database().call(name(), session -> writing.obstacles(session, relation()));
    if (!obstacles.isEmpty()) {
      throw TablewrightException.invalid(
          name(),
          "its rows cannot be replaced safely: " + String.join("; ", obstacles),
          "Remove that first, or refresh another table and merge from it");
    }
    WorkTables workspace = openWorkspace();
    return Exchange.claim(
        name(),
        ControlTable.ofExchanges(workspace),
        new SqlSteps(this, workspace, writing),
        terms,
        database().context());
  }

  @Override
  public LoadClaim claimLoad(Terms terms, boolean upserts) throws IOException {
    if (!writing.exchangesAtOnce()) {
      throw TablewrightException.invalid(
          name(),
          "its database cannot change rows and keep their backup in one transaction, as a load needs",
          "Load into a Delta table, and refresh this one from it");
    }
    WorkTables workspace = openWorkspace();
    return Exchange.load(
        name(),
        ControlTable.ofExchanges(workspace),
        new SqlSteps(this, workspace, writing),
        terms,
        database().context());
  }

  /** The columns, less those that the database fills itself and the new rows lack. */
  static List<SqlColumn> loaded(List<SqlColumn> columns, StructType given) {
    return columns.stream()
        .filter(
            column ->
                column.origin() == SqlColumn.Origin.WRITER
                    || ColumnNames.indexOf(given, column.name()) >= 0)
        .collect(toList());
  }

  /** What every write starts with. */
  private WorkTables openWorkspace() {
    WorkTables workspace = new WorkTables(database(), relation(), name().reference());
    database()
        .run(
            name(),
            session -> {
              writing.requireTransactions(session, relation());
              workspace.create(session, writing);
              writing.requireTransactions(session, workspace.control());
            });
    new DeadLandings(workspace).dropOfAppends();
    return workspace;
  }

  @Override
  public List<Backup> backups() {
    WorkTables workspace = new WorkTables(database(), relation(), name().reference());
    return database().call(name(), workspace::exists)
        ? ControlTable.ofExchanges(workspace).backups()
        : List.of();
  }
}
