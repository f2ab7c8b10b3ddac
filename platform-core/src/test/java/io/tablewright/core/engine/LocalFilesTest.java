package io.tablewright.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.core.storage.HadoopStorage;
import io.tablewright.core.storage.LocalInput;
import io.tablewright.core.storage.LocalOutput;
import io.tablewright.core.storage.SharedFolders;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.VersionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LocalFilesTest {
  @TempDir Path folder;

  private final Storage storage =
      new HadoopStorage(new Configuration(), Path.of("/"), SharedFolders.ALL);

  private List<String> glob(String pattern) throws IOException {
    return storage.glob(storage.path(folder + "/" + pattern)).stream()
        .map(file -> folder.relativize(Path.of(Storage.display(file.getPath()))).toString())
        .toList();
  }

  @Test
  void globsTakeColonsForOrdinaryCharacters() throws IOException {
    for (String file : List.of("a/10:30.csv", "a/b.csv", "a/c.txt", "t:1/d.csv", "e.csv")) {
      Files.createDirectories(folder.resolve(file).getParent());
      Files.createFile(folder.resolve(file));
    }
    assertThat(glob("a/*.csv")).containsExactly("a/10:30.csv", "a/b.csv");
    assertThat(glob("*/*.csv")).containsExactly("a/10:30.csv", "a/b.csv", "t:1/d.csv");
    assertThat(glob("{a/c,t:1/d}.*")).containsExactly("a/c.txt", "t:1/d.csv");
    assertThat(glob("*/b.csv")).containsExactly("a/b.csv");
    assertThat(glob("e.csv/*")).isEmpty();
    assertThat(glob("absent/*")).isEmpty();
  }

  @Test
  void aFileThatComesAndGoesIsEitherReadOrMissing() throws Exception {
    Path file = folder.resolve("lease.json");
    AtomicBoolean done = new AtomicBoolean();
    FutureTask<Void> flicker =
        new FutureTask<>(
            () -> {
              while (!done.get()) {
                Files.createFile(file);
                Thread.sleep(0, 1);
                Files.delete(file);
              }
              return null;
            });
    new Thread(flicker).start();
    Set<Boolean> found = new HashSet<>();
    try {
      for (int i = 0; i < 50_000 || found.size() < 2; i++) {
        try {
          new LocalInput(file.toFile()).close();
          found.add(true);
        } catch (FileNotFoundException absent) {
          found.add(false);
        }
      }
    } finally {
      done.set(true);
      flicker.get();
    }
    assertThat(found).hasSize(2);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsNamedWithTheRemedy() throws IOException {
    try (LocalOutput out = new LocalOutput(new File("/dev/full"), true)) {
      assertThatThrownBy(() -> out.write(1))
          .hasMessageContainingAll("/dev/full", "No space left", "Check that its disk has room");
    }
  }

  @Test
  void theJarsForS3AreNamed() {
    assertThatThrownBy(() -> storage.path("s3a://bucket/t"))
        .isInstanceOf(TablewrightException.class)
        .hasMessageContainingAll("hadoop-aws:" + VersionInfo.getVersion(), "plugins folder");
  }
}
