package io.tablewright.testing;

import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.core.config.Config;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.PlatformSetup;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import java.io.IOException;
import java.util.Map;

/** The engine and the connectors, for tests below the command line. */
public final class Platforms {
  public static final Platform SHARED =
      Platform.start(
          PlatformSetup.builder()
              .plugins(Plugins.discover())
              .secrets(new Secrets(Map.of(), Shell.ROOT))
              .config(Config.EMPTY)
              .session(Shell.spark())
              .build());

  private Platforms() {}

  public static Data read(Object reference) throws IOException {
    return SHARED
        .tables()
        .get(reference.toString(), Options.NONE)
        .as(ReadableTable.class, "read")
        .read();
  }
}
