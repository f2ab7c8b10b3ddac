package io.tablewright.e2e.jdbc;

import java.sql.SQLException;
import org.junit.jupiter.api.Tag;

@Tag("ci")
class PostgresContractsTest extends SqlContracts {
  PostgresContractsTest() throws SQLException {
    super(
        "jdbc",
        PostgresFixture.url(PostgresFixture.newDatabase()),
        "public.\"%s\"",
        "(key text, value text)");
  }
}
