package io.tablewright.jdbc;

import static java.util.stream.Collectors.toSet;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.option.Options;
import io.tablewright.api.replace.Backup;
import io.tablewright.api.replace.Claim;
import io.tablewright.api.replace.ReplaceableTable;
import io.tablewright.api.replace.Terms;
import io.tablewright.api.table.AppendableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.support.exchange.Exchange;
import io.tablewright.support.text.ColumnNames;
import io.tablewright.support.text.Conformer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/** A SQL table that also takes more rows, or others. */
final class WritableSqlTable extends SqlTable implements AppendableTable, ReplaceableTable {
  private final Writing writing;
  private final Options options;

  WritableSqlTable(Database database, Relation relation, Options options, Writing writing) {
    super(database, relation, options);
    this.writing = writing;
    this.options = options;
  }

  @Override
  public Staged stageAppend(Data data) throws IOException {
    StructType given = data.schema();
    List<SqlColumn> columns = new ArrayList<>(columns());
    columns.removeIf(
        column ->
            column.origin() != SqlColumn.Origin.WRITER
                && ColumnNames.indexOf(given, column.name()) < 0);
    StructType schema = SqlColumn.schemaOf(columns);
    Data rows = Conformer.into(database().context().engine(), name(), schema, data, options);
    database().run(name(), session -> writing.requireAppendable(session, columns));
    Workspace workspace = openWorkspace();
    new Leftovers(workspace).dropOfRefreshes(writing);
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
    Workspace workspace = openWorkspace();
    return Exchange.claim(
        name(),
        ControlTable.ofExchanges(workspace),
        new SqlSteps(this, workspace, writing),
        terms,
        database().context());
  }

  /** What every write starts with. */
  private Workspace openWorkspace() {
    Workspace workspace = new Workspace(database(), relation(), name().reference());
    database()
        .run(
            name(),
            session -> {
              writing.requireTransactions(session, relation());
              workspace.create(session, writing);
              writing.requireTransactions(session, workspace.control());
            });
    new Leftovers(workspace).dropOfAppends();
    return workspace;
  }

  @Override
  public List<Backup> backups() {
    Workspace workspace = new Workspace(database(), relation(), name().reference());
    return database().call(name(), workspace::exists)
        ? ControlTable.ofExchanges(workspace).backups()
        : List.of();
  }
}
