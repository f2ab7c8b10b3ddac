package io.tablewright.diff.engine;

import com.google.auto.value.AutoValue;
import io.tablewright.api.engine.Engine;

/** What decides how a comparison runs. Its result is the same whatever they are. */
@AutoValue
public abstract class DiffLimits {
  /** Below this size, one pass that joins all rows is quicker than two. */
  private static final long SCREEN_FROM_BYTES = 2 << 20;

  /** How many bytes of blocks may wait in memory, where Spark does not hold them. */
  public abstract long blockMemory();

  /** How many bytes the reduction of one partition may use. */
  public abstract long partitionMemory();

  public abstract long screenFromBytes();

  public static DiffLimits of(long blockMemory, long partitionMemory, long screenFromBytes) {
    return new AutoValue_DiffLimits(blockMemory, partitionMemory, screenFromBytes);
  }

  public static DiffLimits of(Engine engine) {
    return of(engine, 1);
  }

  /** For one of so many comparisons that run at once. */
  public static DiffLimits of(Engine engine, int comparisons) {
    long heap = Runtime.getRuntime().maxMemory() / comparisons;
    // An executor's heap is not known here, but it is rarely under 1 GB a core.
    long partition = engine.isCluster() ? 64 << 20 : Math.min(128 << 20, heap / 8 / engine.cores());
    return of(heap / 4, partition, SCREEN_FROM_BYTES);
  }
}
