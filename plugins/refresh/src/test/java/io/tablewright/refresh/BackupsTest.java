package io.tablewright.refresh;

import static io.tablewright.testing.Lake.people;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupsTest {
  private Lake lake;

  @BeforeEach
  void makeTable(@TempDir Path folder) {
    lake = new Lake(folder);
    lake.parquet("t", people(2, "v0"));
  }

  private void load(String... names) {
    Stream.of(names).forEach(name -> lake.refresh("t", people(2, name)).ok());
  }

  private void rollsBackTo(String name, Object... options) {
    lake.rollback("t", options).ok();
    assertThat(lake.holds("t", people(2, name))).as(name).isTrue();
  }

  private List<Path> files(String folder) throws IOException {
    try (Stream<Path> tree = Files.walk(lake.folder().resolve(folder))) {
      return tree.filter(file -> file.toString().endsWith(".parquet")).toList();
    }
  }

  @Test
  void repeatedRollbacksWalkBackAndNeverBringABadLoadBack() {
    lake.rollback("t").exits(2);
    load("v1", "bad");
    rollsBackTo("v1");
    load("worse");
    rollsBackTo("v1");
    assertThat(lake.rollback("t").exits(2).err()).contains("rolled back already");
    rollsBackTo("bad", "--backup", 3);
  }

  @Test
  void keepsThreeAndPrunesOnlyAfterASuccess() {
    load("v1", "v2", "v3", "v4");
    lake.refresh("t", "id,name\n", "--keep", 1).exits(1);

    assertThat(lake.run("backups", "t").columns("id", "rows", "made_by", "next"))
        .containsExactly("4 2 refresh true", "3 2 refresh false", "2 2 refresh false");
    assertThat(lake.run("count", ".").columns("table_name", "row_count")).containsExactly("t 2");
    rollsBackTo("v3");
    rollsBackTo("v2");
    rollsBackTo("v1");
  }

  @Test
  void aDamagedBackupOrOneWithOtherColumnsIsRefused() throws IOException {
    load("v1", "v2");
    Path file = files(".t.tablewright/backup-2").get(0);
    byte[] bytes = Files.readAllBytes(file);
    bytes[10] ^= 1;
    Files.write(file, bytes);

    assertThat(lake.rollback("t").exits(1).err()).contains("backup 2", "damaged");
    assertThat(lake.holds("t", people(2, "v2"))).isTrue();
    lake.run("convert", lake.file("x\n1\n"), "--to", "t", "--mode", "overwrite").ok();
    assertThat(lake.rollback("t", "--backup", 1).exits(1).err())
        .contains("now has Parquet (x string)");
  }

  @Test
  void aRecordOfANewerFormatIsRefused() throws IOException {
    load("v1");
    Path record = lake.folder().resolve(".t.tablewright/backup-1/backup.json");
    Files.writeString(
        record, Files.readString(record).replace("\"format\":\"1\"", "\"format\":\"2\""));

    assertThat(lake.rollback("t").exits(2).err()).contains("format 2", "newer release");
  }

  @Test
  void theTableAndItsBackupsKeepItsPermissions() throws IOException {
    Files.setPosixFilePermissions(
        lake.folder().resolve("t"), PosixFilePermissions.fromString("rwxr-x---"));
    Files.setPosixFilePermissions(files("t").get(0), PosixFilePermissions.fromString("rw-------"));
    load("v1");

    for (String folder : List.of("t", ".t.tablewright")) {
      assertThat(Files.getPosixFilePermissions(lake.folder().resolve(folder)))
          .isEqualTo(PosixFilePermissions.fromString("rwxr-x---"));
      assertThat(Files.getPosixFilePermissions(files(folder).get(0)))
          .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
  }

  @Test
  void damagedLiveFilesDoNotStandInTheWayOfARollback() throws IOException {
    load("v1");
    Files.writeString(files("t").get(0), "not Parquet at all");

    rollsBackTo("v0");
  }

  @Test
  void partitionsKeepTheirLeadingZeros() {
    lake.run("convert", lake.file("id,zip\n1,00501\n"), "--to", "p", "--partition-by", "zip").ok();

    lake.refresh("p", "id,zip\n1,00501\n2,00601\n").ok();

    assertThat(lake.folder().resolve("p").toFile().list()).containsOnly("zip=00501", "zip=00601");
    assertThat(lake.rollback("p").ok().number("rows_after")).isOne();
  }

  @Test
  void aDryRunNamesAndChecksTheBackupAndChangesNothing() throws IOException {
    lake.refresh("t", people(3, "v1")).ok();
    Run run = lake.rollback("t", "--dry-run").ok();
    assertThat(Stream.of("restored", "rows_after")).map(run::number).containsExactly(1L, 2L);
    assertThat(run.columns("id", "next")).containsExactly("1 true");
    assertThat(lake.holds("t", people(3, "v1"))).isTrue();
    assertThat(lake.beside("t")).containsExactly("backup-1");

    Files.writeString(files(".t.tablewright/backup-1").get(0), "no longer Parquet");
    assertThat(lake.rollback("t", "--dry-run").exits(1).err()).contains("damaged");
  }
}
