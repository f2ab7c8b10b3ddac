package io.tablewright.sql;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Sessions;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.BrokenTable;
import io.tablewright.api.table.CheckedData;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Tally;
import io.tablewright.support.SqlText;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.conform.SourceReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedRelation;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.jspecify.annotations.Nullable;
import scala.collection.Iterator;
import scala.collection.Seq;

/**
 * Lets {@code delta.`lake/orders`} and {@code parquet.`out/emp`} name a table as its path does
 * everywhere else in a command. Delta takes only an absolute path, and Spark would read Parquet by
 * rules of its own.
 *
 * <p>Any other table is named as in a command, in backticks: {@code `pg:erp.orders`}.
 */
final class TablePaths {
  private static final String DELTA = "delta";
  private static final String PARQUET = "parquet";

  private static final Pattern NAME =
      Pattern.compile(
          "(?i)(?<![\\w.`])(delta|parquet)\\s*\\.\\s*(?:`((?:[^`]|``)++)`|(\\w++))(?!\\s*\\.)");

  private static final Pattern ABSOLUTE = Pattern.compile("^(/|[A-Za-z][\\w+.-]*:/)");

  /** No table in a catalog has such a name. */
  private static final Pattern REFERENCE = Pattern.compile("(?s).*[:/.@].*");

  /** What only Spark's own reader can give or be told, and a view that outlasts the session. */
  private static final Pattern FOR_SPARKS_READER =
      Pattern.compile(
          "(?i)\\b_metadata\\b|\\binput_file_|spark\\.sql\\.((legacy\\.)?parquet|files|sources)\\."
              + "|\\b(CREATE|REPLACE|ALTER)\\s+VIEW\\b");

  private final SparkSession spark;
  private final Options options;
  private final Context context;
  private final Storage storage;
  private final boolean leavesParquetToSpark;
  private final Map<String, String> named = new HashMap<>();
  private int views;

  /** The account of the files of text that were named, if any were. */
  Optional<Tally> files = Optional.empty();

  TablePaths(SparkSession spark, List<String> statements, Options options, Context context) {
    this.spark = spark;
    this.options = options;
    this.context = context;
    this.storage = context.engine().storage();
    this.leavesParquetToSpark = statements.stream().anyMatch(FOR_SPARKS_READER.asPredicate());
  }

  /** The statement with absolute Delta paths, and a view in place of each Parquet path. */
  String resolve(String statement) throws IOException {
    defineNamedTables(statement);
    String code = SqlText.code(statement);
    StringBuilder result = new StringBuilder();
    Set<List<String>> tables = null;
    Matcher found = NAME.matcher(statement);
    while (found.find()) {
      String format = found.group(1).toLowerCase(Locale.ROOT);
      boolean isQuoted = found.group(2) != null;
      String name = isQuoted ? found.group(2).replace("``", "`") : found.group(3);
      // Spark fills in a variable later.
      if (!Character.isLetter(code.charAt(found.start()))
          || name.contains("${")
          || (format.equals(DELTA) ? ABSOLUTE.matcher(name).find() : leavesParquetToSpark)) {
        continue;
      }
      if (tables == null) {
        tables = tables(statement);
      }
      if (tables.contains(List.of(format, name)) && isPath(format, name, isQuoted)) {
        String table =
            format.equals(DELTA)
                ? DELTA + "." + SqlQuoting.identifier(storage.path(name).toString())
                : view(name).orElse(found.group());
        found.appendReplacement(result, Matcher.quoteReplacement(table));
      }
    }
    return found.appendTail(result).toString();
  }

  /**
   * Makes a view of each table's own name, anew for each statement, as one before may have written
   * it.
   */
  private void defineNamedTables(String statement) throws IOException {
    Set<String> keys = new HashSet<>();
    for (List<String> name : statement.contains("`") ? tables(statement) : Set.<List<String>>of()) {
      String reference = name.get(0);
      String key = reference.toLowerCase(Locale.ROOT);
      String view = SqlQuoting.identifier(reference);
      if (name.size() > 1 || (!named.containsKey(key) && spark.catalog().tableExists(view))) {
        continue;
      }
      if (!keys.add(key)) {
        throw TablewrightException.invalid(
            reference,
            "Spark cannot tell it from " + named.get(key),
            "Write one of them with another path, such as ./NAME");
      }
      Optional<Table> table = context.tables().find(reference, options);
      if (table.isPresent()) {
        Data rows = new SourceReader(List.of(table.get()), options, context.engine()).readAll();
        if (rows instanceof CheckedData && !named.containsKey(key)) {
          files = Optional.of(files.orElse(Tally.EMPTY).plus(((CheckedData) rows).tally()));
        }
        Sessions.bring(rows.dataset(), spark).createOrReplaceTempView(view);
        named.put(key, reference);
      }
    }
  }

  /** Nothing for what is no one table, such as a glob of folders. */
  private Optional<String> view(String path) throws IOException {
    Optional<Table> table;
    try {
      table = context.tables().find(PARQUET + ":" + path, options);
    } catch (TablewrightException notOneTable) {
      return Optional.empty();
    }
    if (table.isEmpty() || table.get() instanceof BrokenTable) {
      return Optional.empty();
    }
    Dataset<Row> rows = table.get().as(ReadableTable.class, "read").read().dataset();
    String view = "parquet_" + ++views;
    Sessions.bring(rows, spark).createOrReplaceTempView(view);
    return Optional.of(view);
  }

  /** A database named as a format keeps its tables, and a bare word never makes a new folder. */
  private boolean isPath(String format, String name, boolean isQuoted) throws IOException {
    return name.contains("/")
        || (!spark.catalog().databaseExists(format)
            && (isQuoted || storage.status(storage.path(name)).isPresent()));
  }

  /** Only Spark's parser can tell a table from a property, or a column of something named delta. */
  private Set<List<String>> tables(String statement) {
    Set<List<String>> tables = new HashSet<>();
    try {
      collect(spark.sessionState().sqlParser().parsePlan(statement), tables);
    } catch (ParseException wrong) {
      // Running it says so, in the user's own words.
    }
    return tables;
  }

  /** Through all fields, as a plan's children leave out subqueries and some commands' tables. */
  private static void collect(@Nullable Object node, Set<List<String>> tables) {
    if (node instanceof UnresolvedRelation
        && ((UnresolvedRelation) node).multipartIdentifier().size() == 1) {
      String name = ((UnresolvedRelation) node).multipartIdentifier().head();
      if (REFERENCE.matcher(name).matches()) {
        tables.add(List.of(name));
      }
    } else if (node instanceof TableIdentifier) {
      TableIdentifier table = (TableIdentifier) node;
      if (table.database().isDefined() && isFormat(table.database().get())) {
        tables.add(List.of(table.database().get().toLowerCase(Locale.ROOT), table.table()));
      }
    } else if (node instanceof Seq
        && ((Seq<?>) node).size() == 2
        && isFormat(((Seq<?>) node).head())) {
      tables.add(
          List.of(
              String.valueOf(((Seq<?>) node).head()).toLowerCase(Locale.ROOT),
              String.valueOf(((Seq<?>) node).last())));
    } else if (node instanceof scala.collection.Iterable) {
      collectEach(((scala.collection.Iterable<?>) node).iterator(), tables);
    } else if (node instanceof scala.Product && !(node instanceof UnresolvedAttribute)) {
      collectEach(((scala.Product) node).productIterator(), tables);
    }
  }

  private static void collectEach(Iterator<?> nodes, Set<List<String>> tables) {
    while (nodes.hasNext()) {
      collect(nodes.next(), tables);
    }
  }

  private static boolean isFormat(Object part) {
    return part instanceof String && ((String) part).matches("(?i)" + DELTA + "|" + PARQUET);
  }
}
