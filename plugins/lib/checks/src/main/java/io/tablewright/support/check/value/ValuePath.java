package io.tablewright.support.check.value;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.SparkValues;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A column, or a way into one through the fields of structs and the items of arrays. */
public final class ValuePath implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int ITEMS = -1;

  private final StructField column;
  private final int[] steps;
  private final StructField end;

  private ValuePath(StructField column, int[] steps, StructField end) {
    this.column = column;
    this.steps = steps;
    this.end = end;
  }

  public static ValuePath of(StructField column) {
    return new ValuePath(column, new int[0], column);
  }

  /** Nothing unless it leads to a struct that has the field. */
  public Optional<ValuePath> field(String name) {
    StructType struct = type() instanceof StructType ? (StructType) type() : new StructType();
    return Optional.of(ColumnNames.indexOf(struct, name))
        .filter(at -> at >= 0)
        .map(at -> then(at, "." + struct.apply(at).name(), struct.apply(at).dataType()));
  }

  /** Nothing unless it leads to an array. */
  public Optional<ValuePath> items() {
    return type() instanceof ArrayType
        ? Optional.of(then(ITEMS, "[]", ((ArrayType) type()).elementType()))
        : Optional.empty();
  }

  private ValuePath then(int step, String suffix, DataType type) {
    int[] longer = Arrays.copyOf(steps, steps.length + 1);
    longer[steps.length] = step;
    return new ValuePath(
        column, longer, DataTypes.createStructField(end.name() + suffix, type, true));
  }

  /** The table's column in which it starts. */
  public StructField column() {
    return column;
  }

  /** What it leads to, named as in {@code lines[].price}. */
  public StructField end() {
    return end;
  }

  public DataType type() {
    return end.dataType();
  }

  public boolean isNested() {
    return steps.length > 0;
  }

  /**
   * Turns a test of the values at its end into one of the column. A row fails if any of its values
   * does, and it has none below a NULL.
   */
  public ValueTest within(ValueTest test) {
    return !isNested() ? test : () -> new Flattener(test.open());
  }

  /** Gathers the values of a batch into one vector. */
  private final class Flattener implements ValueTest.Finder {
    private final ValueTest.Finder test;
    private final SparkValues form = new SparkValues(type());
    private final Vector values = new Vector(type());
    private final Vector owners = new Vector(DataTypes.IntegerType);

    Flattener(ValueTest.Finder test) {
      this.test = test;
    }

    @Override
    public void find(Vector nested, int size, BitSet failing) {
      values.truncate(0);
      owners.truncate(0);
      for (int row = 0; row < size; row++) {
        gather(SparkValues.unpack(nested, row), 0, column.dataType(), 0, row);
      }
      BitSet failed = new BitSet();
      test.find(values, values.size(), failed);
      failed.stream().forEach(at -> failing.set((int) owners.number(at)));
    }

    private void gather(SpecializedGetters from, int at, DataType type, int step, int row) {
      if (step == steps.length) {
        form.add(from, at, values);
        owners.add(row);
      } else if (!from.isNullAt(at) && steps[step] == ITEMS) {
        ArrayData items = from.getArray(at);
        for (int item = 0; item < items.numElements(); item++) {
          gather(items, item, ((ArrayType) type).elementType(), step + 1, row);
        }
      } else if (!from.isNullAt(at)) {
        StructType struct = (StructType) type;
        gather(
            from.getStruct(at, struct.size()),
            steps[step],
            struct.apply(steps[step]).dataType(),
            step + 1,
            row);
      }
    }
  }
}
