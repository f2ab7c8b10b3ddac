package io.tablewright.hive;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/** {@code table}, {@code database.table} or {@code catalog.database.table}, as a user wrote it. */
@AutoValue
abstract class CatalogName {
  static final String SESSION_CATALOG = "spark_catalog";

  /** What Databricks calls the session catalog. */
  private static final String LEGACY_CATALOG = "hive_metastore";

  private static final String PART = "`((?:[^`]|``)++)`|([^.`]++)";
  private static final Pattern WHOLE =
      Pattern.compile("(?:" + PART + ")(?:\\.(?:" + PART + ")){0,2}");

  abstract String catalog();

  abstract String database();

  abstract String table();

  /**
   * As in SQL, a name without a catalog is in the session's current one. A lone name is in its
   * current database, and a lone pattern in any.
   */
  static CatalogName parse(String text, Engine engine) {
    return parse(
        text,
        () -> currentCatalog(engine.spark("the catalog")),
        () -> String.join(".", parts(engine.spark("the catalog").catalog().currentDatabase())));
  }

  /** The same, for a session that has just begun with Spark's defaults. */
  static CatalogName parse(String text) {
    return parse(text, () -> SESSION_CATALOG, () -> "default");
  }

  private static CatalogName parse(
      String text, Supplier<String> catalog, Supplier<String> database) {
    if (!WHOLE.matcher(text).matches()) {
      throw TablewrightException.invalid(
          "'" + text + "'", "not a table's name", "Write DATABASE.TABLE, with * for any text");
    }
    List<String> parts = parts(text);
    if (parts.size() == 1) {
      parts.add(0, text.contains("*") ? "*" : database.get());
    }
    if (parts.size() == 2) {
      parts.add(0, catalog.get());
    }
    return new AutoValue_CatalogName(parts.get(0), parts.get(1), parts.get(2));
  }

  private static List<String> parts(String text) {
    return Pattern.compile(PART)
        .matcher(text)
        .results()
        .map(part -> part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private static String currentCatalog(SparkSession spark) {
    String current = spark.catalog().currentCatalog();
    boolean isPlugin = spark.conf().getOption("spark.sql.catalog." + current).isDefined();
    return current.equals(LEGACY_CATALOG) && !isPlugin ? SESSION_CATALOG : current;
  }

  final boolean inSessionCatalog() {
    return catalog().equalsIgnoreCase(SESSION_CATALOG);
  }
}
