package io.tablewright.benchmark;

import static io.tablewright.benchmark.RefreshBenchmark.PERIOD;
import static org.assertj.core.api.Assertions.assertThat;

import io.tablewright.e2e.cluster.Hdfs;
import io.tablewright.e2e.cluster.SparkHome;
import io.tablewright.e2e.cluster.Standalone;
import io.tablewright.testing.DeltaLog;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/**
 * Whole applications under spark-submit, on a standalone master with two one-core executors and
 * HDFS, beside {@link ClusterScripts} on the same cluster. All of it shares this machine's cores.
 */
final class ClusterBenchmark implements Benchmark {

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("tiny", bench -> run(bench, 1, 2, PERIOD));
    cases.put("large", bench -> run(bench, 3, 5, 5_000_000));
    return cases;
  }

  private static void run(Bench bench, int tables, int versions, int rows) throws Exception {
    Path input = RefreshBenchmark.input(bench, rows);
    Path scratch = bench.scratch("cluster");
    Path schema = input.resolve("schema.json");
    String columns = RefreshBenchmark.COLUMNS.replaceAll("varchar\\(\\d+\\)", "string");
    try (Hdfs hdfs = new Hdfs(scratch.resolve("hdfs"));
        Standalone cluster = new Standalone(scratch, "-XX:+TieredCompilation")) {
      String in = hdfs.put(input, "in");
      writeLogs(scratch.resolve("lake"), tables, versions);
      String lake = hdfs.put(scratch.resolve("lake"), "lake");
      String old = in + "/old.csv";
      String fresh = in + "/new.csv";
      String ours = hdfs.uri("ours");
      String theirs = hdfs.uri("theirs");
      String right = hdfs.uri("right");
      bench.tablewright("", "convert", fresh, "--schema", schema, "--to", right).ok();
      Race race = new Race(bench, cluster, scratch, scriptsJar(scratch));

      race.time(
          "versions", tables * versions, run -> List.of("count", lake), List.of("count", lake));
      race.time(
          "rows_written",
          rows,
          run -> List.of("convert", old, "--schema", schema, "--to", ours + run),
          List.of("convert", old, columns, theirs));
      race.time(
          "changed",
          rows / PERIOD,
          run -> List.of("diff", ours + run, right, "--key=id"),
          List.of("diff", theirs, right));
      race.time(
          "changed",
          rows / PERIOD,
          run -> List.of("refresh", ours + run, "--from", fresh, "--key=id"),
          List.of("refresh", fresh, columns, theirs));
    }
  }

  private static void writeLogs(Path lake, int tables, int versions) throws IOException {
    for (int table = 0; table < tables; table++) {
      DeltaLog log = DeltaLog.create(lake.resolve("t" + table));
      for (int version = 1; version < versions; version++) {
        log.commit(DeltaLog.add("f" + version, 10));
      }
    }
  }

  private static Path scriptsJar(Path folder) throws IOException {
    String entry = ClusterScripts.class.getName().replace('.', '/') + ".class";
    Path jar = folder.resolve("scripts.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar));
        InputStream in = ClusterScripts.class.getResourceAsStream("/" + entry)) {
      out.putNextEntry(new JarEntry(entry));
      in.transferTo(out);
    }
    return jar;
  }

  private record Race(Bench bench, Standalone cluster, Path folder, Path scripts) {
    /** Times a command and a script, which must both arrive at one number of the summary. */
    void time(String number, long expected, IntFunction<List<?>> commands, List<?> script)
        throws Exception {
      AtomicInteger runs = new AtomicInteger();
      double ours =
          Bench.seconds(
              3,
              () -> {
                List<?> command = commands.apply(runs.getAndIncrement());
                Run run = submit(List.of(SparkHome.JAR), command, List.of("--format=json"));
                assertThat(run.exits(command.contains("diff") ? 1 : 0).number(number))
                    .isEqualTo(expected);
              });
      double theirs =
          Bench.seconds(
              1,
              () -> {
                Run run =
                    submit(List.of("--class", ClusterScripts.class.getName(), scripts), script);
                assertThat(run.ok().out().strip()).isEqualTo(String.valueOf(expected));
              });
      bench.report(script.get(0).toString(), ours, "Spark script", theirs);
    }

    private Run submit(List<?>... words) throws IOException, InterruptedException {
      Stream<?> all =
          Stream.concat(
              Stream.of("--master", cluster.master()), Stream.of(words).flatMap(List::stream));
      return Shell.finish(
          cluster.home().command("spark-submit", all).directory(folder.toFile()).start());
    }
  }
}
