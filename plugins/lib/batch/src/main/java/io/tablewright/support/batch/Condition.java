package io.tablewright.support.batch;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.StructFilters;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.BindReferences;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.optimizer.ComputeCurrentTime;
import org.apache.spark.sql.catalyst.optimizer.ConstantFolding;
import org.apache.spark.sql.catalyst.optimizer.OptimizeIn;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LocalRelation$;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias$;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * A condition, or a value, in Spark SQL over one row, which Spark's own Catalyst parses, resolves
 * and evaluates without a SparkContext.
 */
final class Condition implements Serializable {
  private static final long serialVersionUID = 1;

  /** Over the positions of the whole row. */
  private final Expression bound;

  private Condition(Expression bound) {
    this.bound = bound;
  }

  /**
   * Nothing if only a session can resolve it, as it has a subquery or a user's function.
   *
   * @param table a name that columns may be qualified with
   * @param reading changes the resolved condition
   */
  static Optional<Condition> of(
      String sql,
      StructType schema,
      String table,
      UnaryOperator<Expression> reading,
      Engine engine) {
    try {
      return SQLConf.withExistingConf(
          settings(engine), () -> resolve(parse(sql), schema, table, reading, false));
    } catch (LinkageError otherCatalyst) {
      return Optional.empty();
    }
  }

  /** An expression of any type. A cast or a sum that fails is an error in it, and never NULL. */
  static Optional<Condition> ofValue(String sql, StructType schema, Engine engine) {
    SQLConf settings = settings(engine);
    settings.setConfString("spark.sql.ansi.enabled", "true");
    return SQLConf.withExistingConf(
        settings,
        () -> resolve(new IsNull(parse(sql)), schema, "rows", UnaryOperator.identity(), true));
  }

  private static SQLConf settings(Engine engine) {
    SQLConf settings = new SQLConf();
    engine.settings().forEach(settings::setConfString);
    settings.setConfString("spark.sql.session.timeZone", engine.timeZone().getId());
    settings.setConfString("spark.sql.caseSensitive", "false");
    // Spark 4 would leave BETWEEN in a form that only its planner can evaluate.
    settings.setConfString("spark.sql.alwaysInlineCommonExpr", "true");
    return settings;
  }

  private static Expression parse(String sql) {
    return new CatalystSqlParser().parseExpression(sql);
  }

  /** A value is resolved within {@code IS NULL}, which makes a condition of it. */
  private static Optional<Condition> resolve(
      Expression parsed,
      StructType schema,
      String table,
      UnaryOperator<Expression> reading,
      boolean isValue) {
    if (nodes(parsed).anyMatch(Condition::needsCatalog)) {
      return Optional.empty();
    }
    LogicalPlan rows = LocalRelation$.MODULE$.apply(Schemas.bare(schema));
    Analyzer analyzer =
        new Analyzer(
            new SessionCatalog(
                new InMemoryCatalog(new SparkConf(false), new Configuration(false)),
                FunctionRegistry.builtin()));
    LogicalPlan plan =
        analyzer.execute(new Filter(parsed, SubqueryAlias$.MODULE$.apply(table, rows)));
    analyzer.checkAnalysis(plan);
    plan = ComputeCurrentTime.apply(ReplaceExpressions.apply(plan));
    if (!(plan instanceof Filter)) {
      return Optional.empty();
    }
    // The class is nested in a package object, whose name is a keyword in Java.
    var columns =
        org.apache.spark.sql.catalyst.expressions.package$.MODULE$.AttributeSeq(rows.output());
    Expression bound = BindReferences.bindReference(((Filter) plan).condition(), columns, false);
    if (nodes(bound)
        .anyMatch(node -> node instanceof Unevaluable || (!isValue && isPadded(node, schema)))) {
      return Optional.empty();
    }
    if (isValue) {
      return Optional.of(new Condition(((IsNull) bound).child()));
    }
    Filter folded =
        (Filter)
            OptimizeIn.apply(
                ConstantFolding.apply(
                    new Filter(
                        reading.apply(((Filter) plan).condition()), ((Filter) plan).child())));
    return Optional.of(
        new Condition(BindReferences.bindReference(folded.condition(), columns, false)));
  }

  private static boolean needsCatalog(Expression node) {
    if (node instanceof UnresolvedFunction) {
      String name = ((UnresolvedFunction) node).nameParts().mkString(".");
      return !FunctionRegistry.builtin().functionExists(new FunctionIdentifier(name));
    }
    return node instanceof SubqueryExpression;
  }

  /** Only a session's analyzer compares a char(n) with a shorter text as equal. */
  private static boolean isPadded(Expression node, StructType schema) {
    return node instanceof BoundReference
        && DeclaredType.isPadded(schema.apply(((BoundReference) node).ordinal()));
  }

  private static Stream<Expression> nodes(Expression root) {
    return Stream.concat(
        Stream.of(root),
        IntStream.range(0, root.children().size())
            .mapToObj(root.children()::apply)
            .flatMap(Condition::nodes));
  }

  /** The positions of the columns that it looks at. */
  IntStream columns() {
    return nodes(bound)
        .filter(BoundReference.class::isInstance)
        .mapToInt(column -> ((BoundReference) column).ordinal())
        .distinct();
  }

  DataType type() {
    return bound.dataType();
  }

  /** Its value for a row, in Spark's internal form. For one thread. */
  Function<InternalRow, @Nullable Object> value(int split) throws IOException {
    Expression own = Batches.unpack(Batches.pack(bound));
    nodes(own)
        .filter(Nondeterministic.class::isInstance)
        .forEach(node -> ((Nondeterministic) node).initialize(split));
    return own::eval;
  }

  /** Whether it is true of a row. For one thread, as some expressions keep state. */
  Predicate<InternalRow> test(int split) throws IOException {
    Function<InternalRow, @Nullable Object> value = value(split);
    return row -> Boolean.TRUE.equals(value.apply(row));
  }

  /** The same rows, less the files whose partition values fail it. */
  Data prune(Data data) throws IOException {
    if (bound instanceof And) {
      Data left = new Condition(((And) bound).left()).prune(data);
      return new Condition(((And) bound).right()).prune(left);
    }
    if (!(data instanceof PartitionedData) || !bound.deterministic()) {
      return data;
    }
    StructType all = data.schema();
    StructType partition = ((PartitionedData) data).partitionColumns();
    int[] positions = Projection.positions(partition, all);
    if (!columns().allMatch(column -> IntStream.of(positions).anyMatch(at -> at == column))) {
      return data;
    }
    Predicate<InternalRow> test = test(0);
    InternalRow row = new GenericInternalRow(all.size());
    return ((PartitionedData) data)
        .prune(
            values -> {
              for (int i = 0; i < positions.length; i++) {
                row.update(positions[i], values.get(i, partition.apply(i).dataType()));
              }
              return test.test(row);
            });
  }

  /** The same, for a filter that Spark has pushed down. */
  static Data prune(Data data, org.apache.spark.sql.sources.Filter filter) throws IOException {
    StructType all = data.schema();
    if (!List.of(all.fieldNames()).containsAll(List.of(filter.references()))) {
      return data;
    }
    scala.Option<Expression> bound =
        StructFilters.filterToExpression(
            filter,
            name ->
                scala.Option.apply(
                    new BoundReference(all.fieldIndex(name), all.apply(name).dataType(), true)));
    // An AND of which one side is unknown would be wrong below a NOT.
    boolean isSimple = !filter.toString().matches("(?s).*(And|Or|Not)\\(.*");
    return bound.isDefined() && isSimple && bound.get().resolved()
        ? new Condition(bound.get()).prune(data)
        : data;
  }
}
