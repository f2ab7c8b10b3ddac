package io.tablewright.synapse;

import io.tablewright.synapse.standin.StandIn;
import io.tablewright.testing.SqlContracts;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;

/** On the stand-in for a dedicated pool. */
@Tag("ci")
class PoolContractsTest extends SqlContracts {
  private static StandIn pool;

  PoolContractsTest() {
    super(
        "synapse",
        StandIn.withLogin(pool.url("dw")),
        "[dbo].[%s]",
        "([key] nvarchar(50), [value] nvarchar(50))");
  }

  @BeforeAll
  static void start() throws Exception {
    pool = new StandIn(StandIn.DEDICATED, "dw");
  }

  @AfterAll
  static void stop() throws Exception {
    pool.close();
  }
}
