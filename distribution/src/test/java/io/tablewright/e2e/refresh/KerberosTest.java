package io.tablewright.e2e.refresh;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Lake;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Commands as processes, against HDFS and a Hive 3.1 metastore that ask for Kerberos. */
@Tag("ci")
@Timeout(300)
class KerberosTest {
  private static final Servers SERVERS = new Servers();

  @TempDir static Path folder;
  private static String hdfs;

  @BeforeAll
  static void start() throws Exception {
    hdfs = SERVERS.secured(folder);
    Files.writeString(folder.resolve("old.csv"), "id,name\n1,a\n2,b\n");
    Files.writeString(folder.resolve("new.csv"), "id,name\n1,a\n2,x\n3,c\n");
  }

  @AfterAll
  static void stop() {
    SERVERS.close();
  }

  @BeforeEach
  void dropTheTicket() throws IOException {
    Files.deleteIfExists(folder.resolve("ticket"));
  }

  /** With the settings on the class path, where the launcher puts HADOOP_CONF_DIR. */
  private static Run run(Object... args) throws Exception {
    List<String> java =
        List.of("-Djava.security.krb5.conf=krb5.conf", "-Xbootclasspath/a:" + folder + "/conf");
    return Shell.finish(
        Servers.withKerberos(
                folder,
                Shell.in(folder).process(java, Lake.with(new Object[] {"--format=json"}, args)))
            .start());
  }

  private static void kinit(String name) throws Exception {
    Shell.finish(
            Servers.withKerberos(
                    folder,
                    new ProcessBuilder("sh", "-c", "kinit -kt %1$s.keytab %1$s".formatted(name)))
                .start())
        .ok();
  }

  /** Each step fails unless the one before it did its work. The pause outlasts the first ticket. */
  private static Path pipeline(String database, String format) throws IOException {
    return Files.writeString(
        folder.resolve(database + ".yaml"),
        """
        name: %1$s
        steps:
          - {id: database, task: sql, with: {statements: ["CREATE DATABASE %1$s LOCATION '%3$s/%1$s'"]}}
          - {id: create, needs: [database], task: convert, with: {files: old.csv, to: "hive:%1$s.t", table-format: %2$s}}
          - {id: pause, needs: [create], task: sql, with: {statements: ["SELECT reflect('java.lang.Thread', 'sleep', 16000L)"]}}
          - {id: refresh, needs: [pause], task: refresh, with: {table: "hive:%1$s.t", from: new.csv, key: id, grace: 0}}
          - {id: is-new, needs: [refresh], task: diff, with: {left: "hive:%1$s.t", right: new.csv}}
          - {id: rollback, needs: [is-new], task: rollback, with: {table: "hive:%1$s.t", grace: 0}}
          - {id: is-old, needs: [rollback], task: diff, with: {left: "hive:%1$s.t", right: old.csv}}
          - {id: count, needs: [is-old], task: count, with: {tables: "hive:%1$s.*"}}
        """
            .formatted(database, format, hdfs));
  }

  @Test
  void aRunFromAKeytabOutlastsItsTicket() throws Exception {
    run(
            "run",
            pipeline("by_keytab", "parquet"),
            "--conf=spark.kerberos.principal=brief@TEST",
            "--conf=spark.kerberos.keytab=brief.keytab")
        .ok();
    kinit("etl");
    assertThat(run("count", hdfs + "/by_keytab").ok().number("rows")).isEqualTo(2);
  }

  @Test
  void aRunFromATicketRenewsIt() throws Exception {
    kinit("brief");
    run("run", pipeline("by_ticket", "iceberg")).ok();
    kinit("etl");
    assertThat(run("count", hdfs + "/by_ticket").ok().columns("connection"))
        .containsOnly("iceberg");
  }

  @Test
  void aMissingTicketOrAWrongPrincipalIsExplained() throws Exception {
    assertThat(run("count", hdfs + "/any").exits(2).err()).contains("Run kinit");
    assertThat(run("count", "hive:*").exits(3).err())
        .contains("kinit", "hive.metastore.kerberos.principal");
    Run stranger =
        run(
            "count",
            hdfs + "/any",
            "--conf=spark.kerberos.principal=who@TEST",
            "--conf=spark.kerberos.keytab=etl.keytab");
    assertThat(stranger.exits(3).err()).contains("who@TEST cannot log in", "klist -k");
    kinit("etl");
    Run misnamed =
        run(
            "count",
            hdfs + "/any",
            "--conf=spark.hadoop.dfs.namenode.kerberos.principal=other/localhost@TEST");
    assertThat(misnamed.exits(3).err()).contains("the server's own principal");
  }
}
