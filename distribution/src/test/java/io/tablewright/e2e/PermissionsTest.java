package io.tablewright.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What commands write is as open as the umask, the table or the replaced file says. */
class PermissionsTest {
  @TempDir Path folder;

  @BeforeEach
  void writeInputs() throws IOException {
    Files.writeString(folder.resolve("a.csv"), "id,name\n1,a\n2,b\nx,c\n");
    Files.writeString(folder.resolve("s.json"), "{\"id\": \"int\", \"name\": \"string\"}");
    Files.writeString(folder.resolve("b.csv"), "id,name\n3,a\n4,new\n");
  }

  private Run under(String umask, Object... args) throws Exception {
    ProcessBuilder process = Shell.in(folder).process(List.of(), args);
    process.command().addAll(0, List.of("sh", "-c", "umask " + umask + "; exec \"$@\"", "sh"));
    return Shell.finish(process.start());
  }

  /** The modes of everything below some entries, as in {@code rw-r-----}. */
  private Map<String, List<Path>> modes(String... entries) throws IOException {
    Map<String, List<Path>> modes = new TreeMap<>();
    for (String entry : entries) {
      try (Stream<Path> all = Files.walk(folder.resolve(entry))) {
        for (Path path : all.toList()) {
          String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
          modes.computeIfAbsent(mode, any -> new ArrayList<>()).add(path);
        }
      }
    }
    return modes;
  }

  @Test
  void allThatARunWritesHonoursTheUmask() throws Exception {
    Files.writeString(
        folder.resolve("p.yaml"),
        """
        name: p
        steps:
          - {id: a, task: convert, with: {files: a.csv, schema: s.json, to: out/p, partition-by: name,
              max-rejects: 1, rejects: out/rejects.csv}}
          - {id: b, needs: a, task: convert, with: {files: out/p, to: 'delta:out/d'}}
          - {id: c, needs: b, task: refresh, with: {table: out/d, from: b.csv}}
          - {id: d, needs: c, task: refresh, with: {table: out/p, from: b.csv}}
          - {id: e, needs: d, task: count, with: {tables: out/d, history: out/h, report: out/r.html}}
          - {id: f, task: sql, with: {statements: "CREATE TABLE t USING delta AS SELECT array(1) a"}}
        """);
    under("077", "run", "p.yaml", "--output=out/result.json", "--metrics-file=out/m.prom").ok();
    assertThat(modes("out", ".tablewright")).containsOnlyKeys("rwx------", "rw-------");
  }

  @Test
  void aWiderUmaskIsHonouredToo() throws Exception {
    under("002", "convert", "b.csv", "--to", "delta:out/d").ok();
    assertThat(modes("out")).containsOnlyKeys("rwxrwxr-x", "rw-rw-r--");
  }

  @Test
  void aReplacedFileKeepsItsMode() throws IOException {
    for (String file : List.of("r.json", "r.html", "r.csv", "m.prom")) {
      Files.createFile(
          folder.resolve(file),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    }
    Shell shell = Shell.in(folder);
    shell.run("count", "b.csv", "--output=r.json", "--report=r.html", "--metrics-file=m.prom").ok();
    shell.run("convert", "a.csv", "--schema=s.json", "--to=t", "--rejects=r.csv").exits(1);
    assertThat(modes("r.json", "r.html", "r.csv", "m.prom")).containsOnlyKeys("rw-------");
    assertThat(folder.resolve("r.csv")).content().contains("x,c");
  }

  @Test
  void whatIsAddedToATableTakesItsModesWhateverTheUmask() throws Exception {
    Files.writeString(folder.resolve("first.csv"), "id,name\n1,a\n");
    for (String table : List.of("parquet:p", "delta:d", "delta:e")) {
      under("027", "convert", "first.csv", "--to", table, "--partition-by=name").ok();
    }
    under("077", "convert", "b.csv", "--to=p", "--mode=append").ok();
    under("000", "convert", "b.csv", "--to=d", "--mode=append").ok();
    // The setting leaves the commit to Delta's own writer.
    under("077", "convert", "b.csv", "--to=e", "--mode=append", "--conf=spark.delta.any=1").ok();
    assertThat(modes("p", "d", "e")).containsOnlyKeys("rwxr-x---", "rw-r-----");
  }
}
