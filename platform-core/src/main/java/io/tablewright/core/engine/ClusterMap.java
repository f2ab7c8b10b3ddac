package io.tablewright.core.engine;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.core.thread.RequestPool;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * One run of pieces as Spark tasks. Pieces and results travel as bytes in Java's own form: a
 * platform may have chosen Kryo, which ignores what a class says about its serialization.
 */
final class ClusterMap {
  private static final String DESCRIPTION = "spark.job.description";

  private ClusterMap() {}

  static <R> List<R> run(
      SparkContext spark, String label, int tasks, List<? extends Work<R>> pieces, Storage storage)
      throws IOException {
    List<byte[]> shares = new ArrayList<>(tasks);
    for (long task = 0; task < tasks; task++) {
      int from = (int) (task * pieces.size() / tasks);
      int to = (int) ((task + 1) * pieces.size() / tasks);
      shares.add(pack(pieces.subList(from, to)));
    }
    List<R> results = new ArrayList<>(pieces.size());
    for (byte[] answer : collect(spark, label, shares, storage)) {
      results.addAll(unpack(answer));
    }
    return results;
  }

  private static List<byte[]> collect(
      SparkContext spark, String label, List<byte[]> shares, Storage storage) throws IOException {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark);
    String callers = context.getLocalProperty(DESCRIPTION);
    context.setLocalProperty(DESCRIPTION, label);
    try {
      return context
          .parallelize(shares, shares.size())
          .map(share -> runShare(share, storage))
          .collect();
    } catch (Exception failure) {
      // Callers catch what a piece throws, wherever it ran.
      Throwable cause = failure.getCause();
      throw RequestPool.rethrow(
          failure instanceof SparkException && cause != null ? cause : failure);
    } finally {
      context.setLocalProperty(DESCRIPTION, callers);
    }
  }

  private static byte[] runShare(byte[] share, Storage storage) throws IOException {
    List<Work<?>> pieces = unpack(share);
    // A lone piece stays in the task's thread, which Spark interrupts to cancel it.
    return pack(
        pieces.size() == 1
            ? List.of(pieces.get(0).run(storage))
            : storage.each(pieces, piece -> piece.run(storage)));
  }

  private static byte[] pack(List<?> values) {
    return SerializationUtils.serialize(new ArrayList<>(values));
  }

  /** With the thread's class loader, which alone sees the plugins that came by {@code --jars}. */
  @SuppressWarnings("unchecked")
  private static <T> List<T> unpack(byte[] bytes) throws IOException {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try (ObjectInputStream in =
        new ClassLoaderObjectInputStream(loader, new ByteArrayInputStream(bytes))) {
      return (List<T>) in.readObject();
    } catch (ClassNotFoundException missing) {
      throw new IOException("A plugin's jar has not reached the executors", missing);
    }
  }
}
