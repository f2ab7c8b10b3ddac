package io.tablewright.support.check.odcs;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.table.Data;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.check.CheckSuite.Check;
import io.tablewright.support.check.Defects;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.check.value.NullTest;
import io.tablewright.support.check.value.ValuePath;
import io.tablewright.support.check.value.ValueTest;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Excerpts;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.contract.Element;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructType;

/** The rules under {@code quality}: the library's metrics, and SQL. */
final class QualityRules {
  /** What version 3.0 called the metrics. */
  private static final Map<String, String> FORMER =
      Map.of(
          "nullCheck",
          "nullValues",
          "duplicateCount",
          "duplicateValues",
          "validValues",
          "invalidValues");

  private static final Map<String, String> ARGUMENTS =
      Map.of(
          "missingValues",
          "missingValues",
          "invalidValues",
          "validValues|pattern",
          "duplicateValues",
          "properties");

  /** A text in single quotes, or a name in double quotes. */
  private static final Pattern QUOTED =
      Pattern.compile("(?s)'(?:\\\\.|[^'\\\\])*+'|--[^\\n]*|\"([^\"]*+)\"");

  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$?\\{(?:(object|table|model)|property|column|field)}");

  private final CheckSuite suite;
  private final Element object;
  private final ContractTables tables;
  private final ZoneId zone;
  private final Set<String> views = new HashSet<>();

  QualityRules(CheckSuite suite, Element object, ContractTables tables, ZoneId zone) {
    this.suite = suite;
    this.object = object;
    this.tables = tables;
    this.zone = zone;
  }

  /** Takes the empty name for the rules of the object itself. */
  void addAll(Element owner, String property, Supplier<ValuePath> path) throws IOException {
    for (Element rule : owner.all("quality")) {
      boolean warns = rule.text("severity").matches("(?i)warn(ing)?|info");
      suite.add(
          name(rule, property),
          () -> {
            Check check = plan(rule, path);
            return name -> warns ? check.run(name).softened() : check.run(name);
          });
    }
  }

  private static String name(Element rule, String property) {
    String own =
        Stream.of("name", "id", "metric", "rule", "description", "query", "engine", "type")
            .map(rule::text)
            .filter(text -> !text.isEmpty())
            .findFirst()
            .orElse("quality rule");
    return (property.isEmpty() ? "" : property + ": ") + Excerpts.of(own.replaceAll("\\s+", " "));
  }

  private Check plan(Element rule, Supplier<ValuePath> path) throws IOException {
    String type = rule.text("type").toLowerCase(Locale.ROOT);
    String metric = rule.text(rule.has("metric") ? "metric" : "rule");
    if (type.equals("sql") || (type.isEmpty() && rule.has("query"))) {
      return query(rule, path);
    }
    if (type.equals("custom")) {
      throw new Unrunnable("it is for another tool: " + rule.text("engine"));
    }
    if (!type.matches("|library") || metric.isEmpty()) {
      throw new Unrunnable("it has only words, and no metric or query");
    }
    String unit = rule.text("unit");
    if (!unit.matches("(?i)|rows?|percent|%")) {
      throw new Unrunnable("its unit is " + unit + ", and not rows or percent");
    }
    boolean isPercent = unit.matches("(?i)percent|%");
    if (metric.equals("rowCount") && !isPercent) {
      Threshold threshold = new Threshold(rule).required();
      return name -> inRows(threshold, name, suite.scan().rows());
    }
    for (String key : rule.at("arguments").keys()) {
      if (!key.matches(ARGUMENTS.getOrDefault(FORMER.getOrDefault(metric, metric), ""))) {
        throw new Unrunnable(metric + " has no argument " + key);
      }
    }
    Threshold threshold = new Threshold(rule).orElse(BigDecimal.ZERO);
    Storage.Request<Defects> measure =
        defects(
            FORMER.getOrDefault(metric, metric),
            rule.has("arguments") ? rule.at("arguments") : rule,
            path);
    return name -> {
      Defects found = measure.call();
      return (isPercent
              ? inPercent(threshold, name, found.count())
              : inRows(threshold, name, found.count()))
          .showing(found.sample());
    };
  }

  private static CheckResult inRows(Threshold threshold, String name, long rows) {
    return threshold.judge(name, BigDecimal.valueOf(rows), rows == 1 ? " row" : " rows");
  }

  private CheckResult inPercent(Threshold threshold, String name, long rows) throws IOException {
    long all = suite.scan().rows();
    BigDecimal percent =
        BigDecimal.valueOf(rows)
            .movePointRight(2)
            .divide(BigDecimal.valueOf(Math.max(1, all)), MathContext.DECIMAL128);
    return threshold.judge(name, percent, "% (" + rows + " of " + CheckResult.rows(all) + ")");
  }

  private Storage.Request<Defects> defects(
      String metric, Element arguments, Supplier<ValuePath> path) throws IOException {
    switch (metric) {
      case "nullValues":
        return suite.scan().failing(path.get(), new NullTest(path.get().end()));
      case "missingValues":
        return missing(arguments, path.get());
      case "invalidValues":
        return invalid(arguments, path.get());
      case "duplicateValues":
        StructType key =
            arguments.has("properties")
                ? ContractChecks.columns(suite.table(), object, arguments.texts("properties"))
                : ContractChecks.key(path.get());
        return () -> suite.keys().repeated(key);
      case "rowCount":
        throw new Unrunnable("a count of all rows has no percentage");
      default:
        throw new Unrunnable("the standard has no metric " + metric);
    }
  }

  /** NULL is always missing, as an empty cell of a file is read as NULL. */
  private Storage.Request<Defects> missing(Element arguments, ValuePath path) {
    List<String> texts =
        arguments.has("missingValues") ? arguments.texts("missingValues") : List.of("");
    return suite
        .scan()
        .failing(path, new NullTest(path.end()), Literals.among(path.end(), texts, false, zone));
  }

  private Storage.Request<Defects> invalid(Element arguments, ValuePath path) {
    List<ValueTest> tests = new ArrayList<>();
    if (arguments.has("validValues")) {
      tests.add(Literals.among(path.end(), arguments.texts("validValues"), true, zone));
    }
    if (arguments.has("pattern")) {
      tests.add(Literals.matching(path.end(), arguments.get("pattern").asText()));
    }
    if (tests.isEmpty()) {
      throw new Unrunnable("it has neither validValues nor a pattern under arguments");
    }
    return suite.scan().failing(path, tests.toArray(ValueTest[]::new));
  }

  private Check query(Element rule, Supplier<ValuePath> path) throws IOException {
    String sql =
        PLACEHOLDER
            .matcher(withNames(rule.text("query")))
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1) != null
                            ? SqlQuoting.identifier(object.name())
                            : inSql(path.get())));
    defineViews(sql);
    Dataset<Row> query;
    try {
      query = suite.queries().plan(sql);
    } catch (Conditions.Unfit unfit) {
      throw new Unrunnable(
          "Spark SQL does not take it: " + TablewrightException.describe(unfit), unfit);
    }
    DataType type = query.schema().apply(0).dataType();
    boolean isBoolean = type.equals(DataTypes.BooleanType);
    if (query.schema().size() != 1 || !(isBoolean || type instanceof NumericType)) {
      throw new Unrunnable("the query must give one number, or true or false");
    }
    Threshold threshold =
        isBoolean ? new Threshold(rule).orElse(BigDecimal.ONE) : new Threshold(rule).required();
    return name -> {
      List<Row> rows = query.takeAsList(2);
      Object value = rows.size() == 1 ? rows.get(0).get(0) : null;
      if (value instanceof Boolean) {
        return threshold.judge(
            name, (Boolean) value ? BigDecimal.ONE : BigDecimal.ZERO, " (" + value + ")");
      }
      return value != null && Double.isFinite(((Number) value).doubleValue())
          ? threshold.judge(name, new BigDecimal(value.toString()), "")
          : CheckResult.of(
              name,
              false,
              "the query gives "
                  + (rows.size() == 1
                      ? Objects.toString(value, "NULL")
                      : rows.isEmpty() ? "no row" : "several rows")
                  + ", and not one number");
    };
  }

  /** Standard SQL puts names in double quotes, where Spark would read a text and find no fault. */
  private String withNames(String sql) throws IOException {
    StructType own = suite.table().schema();
    return QUOTED
        .matcher(sql)
        .replaceAll(
            found -> {
              String name = found.group(1);
              if (name != null && PLACEHOLDER.matcher(name).matches()) {
                return "$1";
              }
              return name != null && (ColumnNames.indexOf(own, name) >= 0 || isListed(name))
                  ? Matcher.quoteReplacement(SqlQuoting.identifier(name))
                  : "$0";
            });
  }

  private boolean isListed(String name) {
    return tables.contract().objects().stream()
        .flatMap(other -> Stream.concat(Stream.of(other), other.properties().stream()))
        .anyMatch(element -> element.isCalled(name));
  }

  private static String inSql(ValuePath path) {
    return path.isNested()
        ? SqlQuoting.identifier(path.end().name().replace("[]", "").split("\\.", -1))
        : SqlQuoting.identifier(path.column().name());
  }

  /** A query may call each of the contract's objects by its name or by its physical name. */
  private void defineViews(String sql) throws IOException {
    for (Element other : tables.contract().objects()) {
      for (String view : List.of(other.name(), other.text("name"))) {
        Pattern word = Pattern.compile("(?i)(?<!\\w)" + Pattern.quote(view) + "(?!\\w)");
        if (!view.isEmpty() && word.matcher(sql).find() && views.add(view)) {
          Optional<Data> rows =
              other.equals(object) ? Optional.of(suite.table()) : tables.read(other);
          if (rows.isPresent()) {
            suite.queries().define(view, rows.get());
          }
        }
      }
    }
  }
}
