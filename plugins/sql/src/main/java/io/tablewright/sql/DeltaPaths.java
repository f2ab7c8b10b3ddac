package io.tablewright.sql;

import io.tablewright.api.engine.Storage;
import io.tablewright.support.Sql;
import io.tablewright.support.SqlText;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.Seq;

/**
 * Lets {@code delta.`lake/orders`} name a folder as it does everywhere else in a command. Delta
 * takes only an absolute path for one.
 */
final class DeltaPaths {
  private static final String DELTA = "delta";

  private static final Pattern NAME =
      Pattern.compile("(?i)(?<![\\w.`])delta\\s*\\.\\s*(?:`((?:[^`]|``)++)`|(\\w++))(?!\\s*\\.)");

  /** An absolute path, or one with a variable, which Spark fills in later. */
  private static final Pattern SETTLED = Pattern.compile("^(/|[A-Za-z][\\w+.-]*:/)|\\$\\{");

  private final SparkSession spark;
  private final Storage storage;

  DeltaPaths(SparkSession spark, Storage storage) {
    this.spark = spark;
    this.storage = storage;
  }

  /** The statement with its relative Delta paths made absolute. */
  String absolute(String statement) throws IOException {
    String code = SqlText.code(statement);
    StringBuilder result = new StringBuilder();
    Set<String> tables = null;
    Matcher found = NAME.matcher(statement);
    while (found.find()) {
      boolean isQuoted = found.group(1) != null;
      String name = isQuoted ? found.group(1).replace("``", "`") : found.group(2);
      if (!Character.isLetter(code.charAt(found.start())) || SETTLED.matcher(name).find()) {
        continue;
      }
      if (tables == null) {
        tables = tables(statement);
      }
      if (tables.contains(name) && isPath(name, isQuoted)) {
        String path = DELTA + "." + Sql.identifier(storage.path(name).toString());
        found.appendReplacement(result, Matcher.quoteReplacement(path));
      }
    }
    return found.appendTail(result).toString();
  }

  /** A database named delta keeps its tables, and a bare word never makes a new folder. */
  private boolean isPath(String name, boolean isQuoted) throws IOException {
    return name.contains("/")
        || (!spark.catalog().databaseExists(DELTA)
            && (isQuoted || storage.status(storage.path(name)).isPresent()));
  }

  /** Only Spark's parser can tell a table from a property, or a column of something named delta. */
  private Set<String> tables(String statement) {
    Set<String> tables = new HashSet<>();
    try {
      collect(spark.sessionState().sqlParser().parsePlan(statement), tables);
    } catch (ParseException wrong) {
      // Running it says so, in the user's own words.
    }
    return tables;
  }

  /** Through all fields, as a plan's children leave out subqueries and some commands' tables. */
  private static void collect(@Nullable Object node, Set<String> tables) {
    if (node instanceof TableIdentifier) {
      TableIdentifier table = (TableIdentifier) node;
      if (table.database().isDefined() && isDelta(table.database().get())) {
        tables.add(table.table());
      }
    } else if (node instanceof Seq
        && ((Seq<?>) node).size() == 2
        && isDelta(((Seq<?>) node).head())) {
      tables.add(String.valueOf(((Seq<?>) node).last()));
    } else if (node instanceof scala.collection.Iterable) {
      collectEach(((scala.collection.Iterable<?>) node).iterator(), tables);
    } else if (node instanceof scala.Product && !(node instanceof UnresolvedAttribute)) {
      collectEach(((scala.Product) node).productIterator(), tables);
    }
  }

  private static void collectEach(Iterator<?> nodes, Set<String> tables) {
    while (nodes.hasNext()) {
      collect(nodes.next(), tables);
    }
  }

  private static boolean isDelta(Object part) {
    return part instanceof String && DELTA.equalsIgnoreCase((String) part);
  }
}
