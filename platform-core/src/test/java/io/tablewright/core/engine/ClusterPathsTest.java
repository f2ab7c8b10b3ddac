package io.tablewright.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tablewright.core.storage.HadoopStorage;
import io.tablewright.core.storage.SharedFolders;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterPathsTest {
  private final Configuration hadoop = new Configuration();

  @ParameterizedTest
  @ValueSource(
      strings = {"yarn", "spark://10.0.0.1:7077", "spark://localhost.corp:7077", "k8s://x"})
  void driversDiskIsForDocumentsOnly(String master) throws IOException {
    HadoopStorage storage = storage(master, Optional.empty());

    assertThatThrownBy(() -> storage.path("t"))
        .hasMessageStartingWith("/job/t: it is on the driver's own disk");
    assertThat(storage.document("schema.json")).hasToString("file:/job/schema.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"local[2]", "local-cluster[2,1,1024]", "spark://127.0.0.1:7077"})
  void oneMachineSharesEverything(String master) throws IOException {
    assertThat(storage(master, Optional.empty()).path("t")).hasToString("file:/job/t");
  }

  @Test
  void declaredFoldersAreSharedAndNothingBesideThem() throws IOException {
    HadoopStorage storage = storage("yarn", Optional.of("/nfs/, /mnt/lake"));

    assertThat(storage.path("/nfs")).hasToString("file:/nfs");
    assertThat(storage.path("file:///mnt/lake/t")).hasToString("file:/mnt/lake/t");
    for (String outside : new String[] {"/mnt/lake2/t", "/mnt/lake/../t", "/mnt"}) {
      assertThatThrownBy(() -> storage.path(outside)).hasMessageContaining("executors cannot see");
    }
  }

  @Test
  void executorRefusesALocalPathThatACatalogNamed() throws IOException {
    hadoop.set("fs.azure.account.key", "k");
    HadoopStorage onDriver = storage("yarn", Optional.empty());
    HadoopStorage onExecutor = SerializationUtils.roundtrip(onDriver);
    org.apache.hadoop.fs.Path local = onDriver.document("warehouse/t");

    assertThat(onDriver.status(local)).isEmpty();
    assertThatThrownBy(() -> onExecutor.status(local)).hasMessageContaining("executors cannot see");
    assertThat(onExecutor.configuration().get("fs.azure.account.key")).isEqualTo("k");
  }

  @ParameterizedTest
  @CsvSource({
    "/dbfs/mnt/lake/t, dbfs:/mnt/lake/t",
    "file:/dbfs/tmp/a b.csv, dbfs:/tmp/a b.csv",
    "/dbfs, dbfs:/",
    "/dbfsx/t, dbfs:/dbfsx/t",
    "dbfs:/dbfs/t, dbfs:/dbfs/t",
    "/Volumes/main/raw/in/*.csv, dbfs:/Volumes/main/raw/in/*.csv",
    "file:/Volumes/main/raw/r.json, dbfs:/Volumes/main/raw/r.json",
  })
  void databricksMountsAreDbfs(String given, String meant) throws IOException {
    hadoop.set("fs.defaultFS", "dbfs:///");
    hadoop.set("fs.dbfs.impl", Dbfs.class.getName());

    assertThat(storage("spark://10.0.0.1:7077", Optional.empty()).path(given)).hasToString(meant);
  }

  @Test
  void elsewhereTheyAreFolders() throws IOException {
    assertThat(storage("local", Optional.empty()).path("/Volumes/usb/t"))
        .hasToString("file:/Volumes/usb/t");
  }

  private HadoopStorage storage(String master, Optional<String> shared) {
    return new HadoopStorage(
        hadoop,
        Path.of("/job"),
        SharedFolders.of(
            master,
            shared.map(folders -> Map.of(SharedFolders.SETTING, folders)).orElse(Map.of())));
  }

  /** Stands in for Databricks' file system, of which only the scheme matters here. */
  static final class Dbfs extends RawLocalFileSystem {
    @Override
    public URI getUri() {
      return URI.create("dbfs:///");
    }
  }
}
