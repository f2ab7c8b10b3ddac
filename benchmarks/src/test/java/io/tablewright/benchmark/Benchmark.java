package io.tablewright.benchmark;

import java.util.Map;

/** The cases of one job. {@code benchmark count} runs the class named {@code CountBenchmark}. */
interface Benchmark {
  /** By name, in the order to run them. */
  Map<String, Case> cases();

  /** Generates an input, runs Tablewright and its peers on it, and checks that they agree. */
  interface Case {
    void run(Bench bench) throws Exception;
  }
}
