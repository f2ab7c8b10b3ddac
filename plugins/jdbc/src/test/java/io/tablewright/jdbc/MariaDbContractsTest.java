package io.tablewright.jdbc;

import io.tablewright.testing.SqlContracts;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;

@Tag("ci")
class MariaDbContractsTest extends SqlContracts {
  MariaDbContractsTest() throws SQLException {
    super(
        "jdbc",
        MariaDbTest.url(MariaDbTest.newDatabase("utf8mb4"))
            + "&sessionVariables=sql_mode=NO_BACKSLASH_ESCAPES",
        "`%s`",
        "(`key` text, value text)");
  }
}
