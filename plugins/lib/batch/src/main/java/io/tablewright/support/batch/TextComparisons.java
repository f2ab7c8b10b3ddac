package io.tablewright.support.batch;

import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.IntegralType;
import org.apache.spark.sql.types.NumericType;

/**
 * Compares numbers in texts by their values. Spark cuts off a text's fraction to compare it with an
 * integer, so that '-0.5' >= 0 holds, and it puts the text '10' before '9'.
 */
final class TextComparisons {
  private static final DataType NUMBER = DataTypes.createDecimalType(38, 18);

  private TextComparisons() {}

  /** Takes a resolved expression. */
  static Expression byValue(Expression root) {
    Expression node = root.mapChildren(TextComparisons::byValue);
    if (!(node instanceof BinaryComparison)) {
      return node;
    }
    Expression left = ((BinaryComparison) node).left();
    Expression right = ((BinaryComparison) node).right();
    if (isCut(left, node) || isCut(right, node)) {
      return node.mapChildren(side -> number(isCut(side, node) ? ((Cast) side).child() : side));
    }
    boolean isOrder = !(node instanceof EqualTo || node instanceof EqualNullSafe);
    if (!isOrder || !isText(left) || left.foldable() || right.foldable()) {
      return node;
    }
    Expression numeric = node.mapChildren(TextComparisons::number);
    return new If(new IsNull(numeric), node, numeric);
  }

  /**
   * Takes a resolved expression. A text that is no value of the type that it is cast to fails it.
   */
  static Expression strict(Expression root) {
    if (root instanceof BinaryComparison) {
      Expression left = uncast(((BinaryComparison) root).left(), root);
      Expression right = uncast(((BinaryComparison) root).right(), root);
      Expression other = isText(left) ? right : left;
      if (isText(left) != isText(right)
          && other.dataType() instanceof NumericType
          && !(isText(left) ? left : right).foldable()) {
        // Spark would compare a long number as a double, which many share.
        DataType exact =
            other.dataType() instanceof DecimalType
                    && ((DecimalType) other.dataType()).precision() > 20
                ? DataTypes.createDecimalType(38, ((DecimalType) other.dataType()).scale())
                : NUMBER;
        return root.mapChildren(
            side ->
                new Cast(strict(uncast(side, root)), exact, scala.Option.empty(), EvalMode.ANSI()));
      }
    }
    Expression node = root.mapChildren(TextComparisons::strict);
    boolean isLenient =
        node instanceof Cast
            && isText(((Cast) node).child())
            && ((Cast) node).evalMode().equals(EvalMode.LEGACY());
    return isLenient
        ? new Cast(
            ((Cast) node).child(), node.dataType(), ((Cast) node).timeZoneId(), EvalMode.ANSI())
        : node;
  }

  private static Expression uncast(Expression side, Expression comparison) {
    return side instanceof Cast && side.origin().equals(comparison.origin())
        ? ((Cast) side).child()
        : side;
  }

  /** A cast that the user wrote has its own place in the SQL, and one that Spark added has not. */
  private static boolean isCut(Expression side, Expression comparison) {
    return side instanceof Cast
        && side.dataType() instanceof IntegralType
        && isText(((Cast) side).child())
        && side.origin().equals(comparison.origin());
  }

  private static boolean isText(Expression value) {
    return value.dataType().equals(DataTypes.StringType);
  }

  private static Expression number(Expression value) {
    return new Cast(value, NUMBER, scala.Option.empty(), EvalMode.TRY());
  }
}
