package io.tablewright.jdbc.write;

import io.tablewright.jdbc.Session;
import io.tablewright.jdbc.WorkTables;
import io.tablewright.jdbc.WritingCalls;
import io.tablewright.support.exchange.RecordStore;
import java.sql.SQLException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A target's record of loads, in a work table that the first load makes. */
final class SqlRecords implements RecordStore {
  private static final int CHUNK = 2000;
  private static final String COLUMNS =
      "target_key VARCHAR(16) NOT NULL, piece VARCHAR(64) NOT NULL, chunk_number DECIMAL(9, 0) NOT NULL, content VARCHAR("
          + CHUNK
          + ")";

  private final WorkTables workspace;
  private final WritingCalls writing;
  private final String table;
  private final String ofTarget;

  SqlRecords(WorkTables workspace, WritingCalls writing) {
    this.workspace = workspace;
    this.writing = writing;
    this.table = workspace.database().dialect().quote(workspace.records());
    this.ofTarget = " FROM " + table + " WHERE target_key = '" + workspace.key() + "'";
  }

  @Override
  public List<String> names() {
    return call(
        session ->
            workspace.has(session, workspace.records())
                ? session.texts("SELECT piece" + ofTarget + " AND chunk_number = 0")
                : List.of());
  }

  @Override
  public Optional<byte[]> read(String name) {
    List<String> chunks =
        call(
            session ->
                session.texts(
                    "SELECT content" + ofTarget + " AND piece = ? ORDER BY chunk_number", name));
    return chunks.isEmpty()
        ? Optional.empty()
        : Optional.of(Base64.getDecoder().decode(String.join("", chunks)));
  }

  @Override
  public void write(String name, byte[] content) {
    String text = Base64.getEncoder().encodeToString(content);
    call(
        session -> {
          create(session);
          session.begin();
          session.execute("DELETE" + ofTarget + " AND piece = ?", name);
          for (int chunk = 0; chunk * CHUNK <= text.length(); chunk++) {
            session.execute(
                "INSERT INTO " + table + " VALUES (?, ?, " + chunk + ", ?)",
                workspace.key(),
                name,
                StringUtils.mid(text, chunk * CHUNK, CHUNK));
          }
          session.commit();
          return true;
        });
  }

  /** A load into another table may be making it too. */
  private void create(Session session) throws SQLException {
    try {
      if (!workspace.has(session, workspace.records())) {
        session.execute(writing.createSmall(workspace.records(), COLUMNS));
      }
    } catch (SQLException error) {
      if (!workspace.has(session, workspace.records())) {
        throw error;
      }
    }
  }

  private <T> T call(Session.Call<T> work) {
    return workspace.database().call(workspace.subject(), work);
  }
}
