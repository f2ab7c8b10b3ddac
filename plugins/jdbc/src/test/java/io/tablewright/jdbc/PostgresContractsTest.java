package io.tablewright.jdbc;

import io.tablewright.testing.PostgresFixture;
import io.tablewright.testing.SqlContracts;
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
