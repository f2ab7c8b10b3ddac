package io.tablewright.synapse;

import java.net.URL;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Runs on a real dedicated pool, in schemas of its own, which it drops again. */
@EnabledIfEnvironmentVariable(named = LivePoolTest.URL, matches = ".+")
class LivePoolTest extends PoolScenarios {
  static final String URL = "TABLEWRIGHT_LIVE_POOL_URL";

  @Override
  String url() {
    return System.getenv(URL);
  }
}
