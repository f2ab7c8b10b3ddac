package io.tablewright.support.batch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.SparkContext;
import org.apache.spark.util.CollectionAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Brings what the reading of each split has found back to the driver, from a thread or from a Spark
 * task. A split that is read twice counts once.
 */
public final class SplitResults<T extends Serializable> implements Serializable {
  private static final long serialVersionUID = 1;

  /** Null on an executor, where results go to the accumulator instead. */
  private final transient @Nullable Map<Integer, T> arrived = new TreeMap<>();

  private transient int collected;
  private @Nullable CollectionAccumulator<Map.Entry<Integer, T>> fromSpark;

  public synchronized void post(int split, T value) {
    if (arrived != null) {
      arrived.put(split, value);
    } else {
      requireNonNull(fromSpark).add(new SimpleImmutableEntry<>(split, value));
    }
  }

  /** What has arrived so far, in the order of the splits. Only the driver can ask. */
  public synchronized SortedMap<Integer, T> collect() {
    List<Map.Entry<Integer, T>> all = fromSpark == null ? List.of() : fromSpark.value();
    all.subList(collected, all.size()).forEach(entry -> post(entry.getKey(), entry.getValue()));
    collected = all.size();
    return new TreeMap<>(requireNonNull(arrived));
  }

  /** It travels only to Spark's tasks, so by then there is a Spark to ask for the way back. */
  private synchronized void writeObject(ObjectOutputStream out) throws IOException {
    if (fromSpark == null) {
      fromSpark = SparkContext.getOrCreate().collectionAccumulator();
    }
    out.defaultWriteObject();
  }
}
