package io.tablewright.core.engine;

import org.apache.spark.sql.SparkSession;

/**
 * The catalog with which Spark 3 works out a column's DEFAULT. There is one for the JVM, and the
 * first to need it loads it. Delta's cannot be loaded within a task, so no file that declares a
 * default can be read unless the driver has been first.
 */
final class DefaultsCatalog {
  private static final String ANALYZER =
      "org.apache.spark.sql.catalyst.util.ResolveDefaultColumns$DefaultColumnAnalyzer$";

  private DefaultsCatalog() {}

  /** Loads it for the tasks that run in this JVM. The session must be the thread's active one. */
  static void load(SparkSession spark) {
    if (!spark.version().startsWith("3.")) {
      return;
    }
    try {
      Object analyzer = Class.forName(ANALYZER).getField("MODULE$").get(null);
      Object catalogs = analyzer.getClass().getMethod("catalogManager").invoke(analyzer);
      catalogs.getClass().getMethod("currentCatalog").invoke(catalogs);
    } catch (ReflectiveOperationException differs) {
      // A platform's Spark may do without. One that does not will say so where a default is read.
    }
  }
}
