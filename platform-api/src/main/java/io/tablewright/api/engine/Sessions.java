package io.tablewright.api.engine;

import io.tablewright.api.TablewrightException;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalog.Catalog;

/** Lets a task change settings and make temporary views without touching the shared session. */
public final class Sessions {
  private Sessions() {}

  /**
   * A copy of the engine's session for SQL, which may name paths that executors cannot see, and
   * tables of the current catalog.
   */
  public static SparkSession copyOf(Engine engine) {
    SparkSession spark = engine.spark("a query");
    SparkSession copy = copyOf(spark);
    engine.prepare(copy);
    follow(spark.catalog(), copy.catalog());
    return copy;
  }

  /** Spark's copy starts in the default catalog again, where a name may mean another table. */
  private static void follow(Catalog original, Catalog copy) {
    if (!copy.currentCatalog().equals(original.currentCatalog())) {
      copy.setCurrentCatalog(original.currentCatalog());
    }
    if (!copy.currentDatabase().equals(original.currentDatabase())) {
      copy.setCurrentDatabase(original.currentDatabase());
    }
  }

  /** A new session with the settings, temporary views and current database of {@code spark}. */
  public static SparkSession copyOf(SparkSession spark) {
    // Internal to Spark, and in Spark 4 on a subclass; newSession() drops what the caller has set.
    try {
      return (SparkSession) spark.getClass().getMethod("cloneSession").invoke(spark);
    } catch (ReflectiveOperationException missing) {
      throw notClassic(spark).causedBy(missing);
    }
  }

  /** The same rows in another session, under whose settings they are then read and written. */
  public static Dataset<Row> bring(Dataset<Row> rows, SparkSession session) {
    // The optimizer drops the empty side of the union.
    return session.createDataFrame(List.<Row>of(), rows.schema()).union(rows);
  }

  /** The error for a session that lacks the internals of a classic one. */
  public static TablewrightException notClassic(SparkSession spark) {
    return TablewrightException.invalid(
        "Spark " + spark.version(),
        "its session is not open to other programs",
        "Use a classic session, not one of Spark Connect");
  }
}
