package io.tablewright.testing;

import io.tablewright.core.config.Config;
import io.tablewright.core.platform.Platform;
import io.tablewright.core.platform.PlatformSetup;
import io.tablewright.core.plugin.Plugins;
import io.tablewright.core.secret.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A platform for unit tests. Nothing in it starts Spark unless it is asked for a session. */
public final class LocalPlatform {
  private LocalPlatform() {}

  public static Platform in(Path folder) {
    return Platform.start(
        PlatformSetup.builder()
            .plugins(new Plugins(List.of()))
            .secrets(new Secrets(Map.of(), folder))
            .config(Config.EMPTY)
            .workingFolder(folder)
            .build());
  }
}
