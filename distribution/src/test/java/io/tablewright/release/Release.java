package io.tablewright.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.FileUtils;

/** The release archive, unpacked once into a path with spaces, and used by an ordinary user. */
final class Release {
  private static final String NOBODY = "65534";
  private static Path base;

  private Release() {}

  static synchronized Path home() throws Exception {
    if (base == null) {
      Path folder = Files.createTempDirectory("a release ");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(folder.toFile())));
      Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
      String archive =
          run(Shell.ROOT + "/distribution/src/main/sh/pack.sh", folder.toString()).strip();
      Files.createDirectory(folder.resolve("home"));
      run("tar", "xzf", archive, "--strip-components=1", "-C", folder + "/home");
      base = folder;
      assertThat(bash(workingFolder(), "tablewright --warm-up").ok().err())
          .doesNotContain("failed");
    }
    return base.resolve("home");
  }

  /**
   * A new folder that the user may write to, with the manual's examples where a checkout has them.
   */
  static Path workingFolder() throws Exception {
    Path home = home();
    Path folder = base.resolve("work-" + UUID.randomUUID());
    bash(
            base,
            "mkdir '%1$s' && cp -R '%2$s/docs' '%1$s' && ln -s '%2$s/bin/tablewright' '%1$s'"
                .formatted(folder, home))
        .ok();
    return folder;
  }

  /**
   * Runs a script as cron would: with next to no environment, but {@code tablewright} on the path.
   */
  static Run bash(Path folder, String script) throws Exception {
    List<String> user =
        System.getProperty("user.name").equals("root")
            ? List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups")
            : List.of();
    return Shell.finish(process(user, folder, script).start());
  }

  /** The process for such a script, started through {@code wrapper} if there is one. */
  static ProcessBuilder process(List<String> wrapper, Path folder, String script) throws Exception {
    List<String> command = new ArrayList<>(wrapper);
    command.addAll(List.of("bash", "-euo", "pipefail", "-c", script));
    ProcessBuilder process = new ProcessBuilder(command).directory(folder.toFile());
    process.environment().clear();
    process.environment().put("PATH", home() + "/bin:/usr/bin:/bin");
    process.environment().put("HOME", base.toString());
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    process.environment().put("TABLEWRIGHT_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return process;
  }

  private static String run(String... command) throws Exception {
    return Shell.finish(new ProcessBuilder(command).start()).ok().out();
  }
}
