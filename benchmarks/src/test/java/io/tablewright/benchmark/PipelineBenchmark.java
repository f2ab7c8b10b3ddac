package io.tablewright.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.e2e.pipelines.Workbench;
import io.tablewright.testing.Run;
import io.tablewright.testing.Shell;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** A pipeline beside its steps as separate commands, the cost of a step, and memory over time. */
final class PipelineBenchmark implements Benchmark {
  private static final int ROWS = 100_000;

  @Override
  public Map<String, Case> cases() {
    Map<String, Case> cases = new LinkedHashMap<>();
    cases.put("10-steps", bench -> besideCommands(bench, true));
    cases.put("10-steps-no-spark", bench -> besideCommands(bench, false));
    cases.put("1000-steps", PipelineBenchmark::trivialSteps);
    cases.put("200-rounds", PipelineBenchmark::rounds);
    return cases;
  }

  /** A task, its first option, which is positional, and its other options, all as pairs. */
  private static List<List<String>> steps(Path in, Path out, boolean usesSpark) {
    List<List<String>> steps = new ArrayList<>();
    for (String table : List.of("a", "b")) {
      String stage = out + "/" + table;
      String csv = in + "/" + table + ".csv";
      steps.add(List.of("convert", "files", csv, "schema", in + "/schema.json", "to", stage));
      if (usesSpark) {
        String from = " FROM parquet.`" + stage + "`";
        String totals = "SELECT shop, sum(amount) AS total" + from + " GROUP BY shop";
        steps.add(List.of("sql", "statements", totals, "to", stage + "_totals"));
        steps.add(
            List.of(
                "sql",
                "statements",
                "SELECT *" + from + " WHERE amount > 5",
                "to",
                stage + "_live"));
      } else {
        steps.add(
            List.of("convert", "files", csv, "schema", in + "/schema.json", "to", stage + "_live"));
        steps.add(List.of("count", "tables", stage + "_live"));
      }
      steps.add(List.of("refresh", "table", stage + "_live", "from", stage, "key", "id"));
    }
    steps.add(List.of("diff", "left", out + "/a", "right", out + "/a_live", "key", "id"));
    steps.add(List.of("count", "tables", out.toString()));
    return steps;
  }

  /** The steps form a chain, so none of the gain comes from running them side by side. */
  private static void besideCommands(Bench bench, boolean usesSpark) throws Exception {
    Path in = bench.input("pipeline", PipelineBenchmark::exports);
    List<JsonNode> ours = new ArrayList<>();
    double pipeline =
        Bench.seconds(
            usesSpark ? 1 : 3,
            () -> {
              Path out = bench.scratch("pipeline");
              Path file = Files.writeString(out.resolve("p.yaml"), yaml(steps(in, out, usesSpark)));
              ours.clear();
              Run run = bench.tablewright("", "run", file, "--format=json").ok();
              run.rows().forEach(row -> ours.add(row.get("summary")));
            });
    List<JsonNode> theirs = new ArrayList<>();
    double commands =
        Bench.seconds(
            1,
            () -> {
              for (List<String> step : steps(in, bench.scratch("commands"), usesSpark)) {
                List<String> args =
                    new ArrayList<>(List.of(step.get(0), step.get(2), "--format=json"));
                for (int i = 3; i < step.size(); i += 2) {
                  String flag = step.get(i).equals("right") ? "" : "--" + step.get(i) + "=";
                  args.add(flag + step.get(i + 1));
                }
                theirs.add(bench.tablewright("", args.toArray()).ok().json().get("summary"));
              }
            });
    Stream.concat(ours.stream(), theirs.stream())
        .forEach(summary -> ((ObjectNode) summary).remove("exchange_seconds"));
    assertThat(ours).hasSize(10).isEqualTo(theirs);
    bench.report("whole process", pipeline, "ten commands", commands);
  }

  private static String yaml(List<List<String>> steps) {
    StringBuilder yaml = new StringBuilder("steps:\n");
    for (int n = 0; n < steps.size(); n++) {
      List<String> step = steps.get(n);
      yaml.append("- id: s" + n + "\n  task: " + step.get(0) + "\n");
      yaml.append(n == 0 ? "" : "  needs: s" + (n - 1) + "\n").append("  with:\n");
      for (int i = 1; i < step.size(); i += 2) {
        yaml.append("    " + step.get(i) + ": '" + step.get(i + 1) + "'\n");
      }
    }
    return yaml.toString();
  }

  private static void exports(Path folder) throws IOException {
    Files.writeString(
        folder.resolve("schema.json"),
        "{\"id\": \"int\", \"shop\": \"string\", \"amount\": \"int\"}");
    Random random = new Random(7);
    for (String table : List.of("a", "b")) {
      StringBuilder csv = new StringBuilder("id,shop,amount\n");
      for (int id = 0; id < ROWS; id++) {
        csv.append(id + ",shop " + random.nextInt(50) + "," + random.nextInt(1000) + "\n");
      }
      Files.writeString(folder.resolve(table + ".csv"), csv);
    }
  }

  /** Steps that append one line to a file. Those that write once are recorded before they start. */
  private static void trivialSteps(Bench bench) throws Exception {
    for (String writes : List.of("false", "true")) {
      String kind = writes.equals("true") ? "not repeatable" : "repeatable";
      double one = chain(bench, 1, writes);
      bench.report(kind + ", added by 1,000", chain(bench, 1001, writes) - one);
    }
  }

  private static double chain(Bench bench, int length, String writes) throws Exception {
    String pipeline = yaml(Collections.nCopies(length, List.of("probe", "writes", writes)));
    Workbench folder = Workbench.in(bench.scratch("chain")).write("p.yaml", pipeline);
    return Bench.seconds(
        1,
        () -> {
          Process run = folder.process(List.of(), "run", "p.yaml", "--format=json").start();
          assertThat(Shell.finish(run).ok().number("succeeded")).isEqualTo(length);
        });
  }

  private static void rounds(Bench bench) throws Exception {
    Path in = bench.input("pipeline", PipelineBenchmark::exports);
    Path out = bench.scratch("rounds");
    List<List<String>> steps =
        List.of(
            List.of(
                "convert",
                "files",
                in + "/a.csv",
                "schema",
                in + "/schema.json",
                "to",
                "t",
                "mode",
                "overwrite"),
            List.of("sql", "statements", "SELECT max(amount) FROM parquet.`" + out + "/t`"),
            List.of("count", "tables", "t"),
            List.of("probe", "say", "idle", "await", "go"));
    Workbench folder = Workbench.in(out).write("p.yaml", yaml(steps)).write("trace", "go\n");
    Process run =
        folder
            .process(
                List.of(), "run", "p.yaml", "--every=1ms", "--format=json", "--metrics-listen=0")
            .redirectError(out.resolve("err").toFile())
            .start();
    try (BufferedReader results = run.inputReader(UTF_8)) {
      for (int round = 1; round <= 200; round++) {
        if (round % 50 == 0) {
          // The last step waits: while a thread compresses in native code, the JVM would skip the
          // collection before the histogram, which then counts garbage.
          folder.write("trace", "");
          Workbench.await("the end of the round", () -> folder.trace().contains("idle"));
          System.out.printf(
              Locale.ROOT,
              "| 200-rounds, live heap after %d | %.1f MB | | | |%n",
              round,
              liveMegabytes(run));
          folder.release("go");
        }
        assertThat(results.readLine()).startsWith("{\"status\":\"ok\"");
      }
    } finally {
      run.destroyForcibly().waitFor();
    }
  }

  private static double liveMegabytes(Process process) throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process histogram = new ProcessBuilder(jcmd, "" + process.pid(), "GC.class_histogram").start();
    String[] words = Shell.finish(histogram).ok().out().strip().split("\\s+");
    return Long.parseLong(words[words.length - 1]) / 1e6;
  }
}
