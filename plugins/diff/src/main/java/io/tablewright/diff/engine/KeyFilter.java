package io.tablewright.diff.engine;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.diff.model.ColumnPair;
import io.tablewright.support.batch.Conditions;
import io.tablewright.support.batch.Select;
import io.tablewright.support.shuffle.PassInput;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The condition of {@code --where}, which selects a key when a row of either side matches. */
public final class KeyFilter {
  private final Engine engine;
  private final Conditions conditions;
  private final String condition;

  public KeyFilter(Engine engine, String condition) {
    this.engine = engine;
    this.conditions = Conditions.strict(engine);
    this.condition = condition;
  }

  /**
   * Whether the condition looks only at columns that rows are matched by, and sees them alike on
   * both sides. Each side can then be filtered where it is stored.
   */
  public boolean dependsOnlyOn(List<ColumnPair> matched, Data left) throws IOException {
    StructField[] alike =
        matched.stream()
            .filter(column -> column.left().dataType().equals(column.right().dataType()))
            .filter(column -> column.left().name().equals(column.right().name()))
            .map(ColumnPair::left)
            .toArray(StructField[]::new);
    return fault(Select.byName(engine, left, new StructType(alike))).isEmpty();
  }

  /**
   * Refuses a condition that fits neither side.
   *
   * @return a warning if it fits only one, as a condition on a new column does
   */
  public Optional<String> check(Data left, Data right) throws IOException {
    Optional<String> onLeft = fault(left);
    Optional<String> onRight = fault(right);
    if (onLeft.isPresent() && onRight.isPresent()) {
      throw TablewrightException.invalid(
          "--where",
          onLeft.get(),
          "Give a condition in Spark SQL, such as \"day >= '2024-05-01'\"");
    }
    String side = onLeft.isPresent() ? "left" : "right";
    return onLeft
        .or(() -> onRight)
        .map(fault -> "--where matches no row on the " + side + ": " + fault);
  }

  /** The matching rows of an input. */
  public PassInput filter(PassInput input) throws IOException {
    return PassInput.of(input.side(), conditions.filter(input.data(), condition), input.columns());
  }

  /** An input with a last column that says whether each row matches. */
  public PassInput mark(PassInput input) throws IOException {
    Data marked =
        conditions.mark(input.data(), fault(input.data()).isEmpty() ? condition : "false");
    StructType all = marked.schema();
    return PassInput.of(input.side(), marked, input.columns().add(all.apply(all.size() - 1)));
  }

  private Optional<String> fault(Data rows) throws IOException {
    try {
      conditions.mark(rows, condition);
      return Optional.empty();
    } catch (Conditions.Unfit unfit) {
      return Optional.of(TablewrightException.describe(unfit));
    }
  }
}
