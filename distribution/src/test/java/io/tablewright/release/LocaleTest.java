package io.tablewright.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The launcher under locales that Java cannot name a file in. */
class LocaleTest {
  private static final String SCRIPT =
      """
      set -euo pipefail
      settings=$1/distribution/src/main plugins=. cluster_jars=. archive=none
      libraries=$(<"$2/runtime.classpath")
      source "$settings/sh/run.sh"
      launch convert 员工.csv --to 员工表
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "LANG=",
        "LANG=xx_YY.UTF-8",
        "LC_ALL=xx_YY.GBK",
        "LANG=C.UTF-8 LC_CTYPE=UTF-8",
        "LANG=C.UTF-8 LC_TIME=xx_YY.UTF-8"
      })
  void chineseNamesWork(String locale) throws Exception {
    Files.writeString(folder.resolve("员工.csv"), "id\n1\n");
    ProcessBuilder process =
        new ProcessBuilder(
            "bash",
            "-c",
            SCRIPT,
            "bash",
            Shell.ROOT.toString(),
            System.getProperty("tablewright.target"));
    process.environment().keySet().removeIf(name -> name.matches("LANG|LC_.*"));
    process.environment().put("JAVA_HOME", System.getProperty("java.home"));
    for (String setting : locale.split(" ")) {
      process.environment().put(setting.split("=")[0], setting.split("=", -1)[1]);
    }

    Shell.finish(process.directory(folder.toFile()).start()).ok();

    assertThat(folder.resolve("员工表")).isDirectoryContaining("glob:**.parquet");
  }
}
