package io.tablewright.support.batch;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.Data;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Rows in which some columns are the values of expressions in Spark SQL. */
public final class ComputedColumns {
  private final Engine engine;
  private final Data given;
  private Data all;

  /** By the name that it is to have: the column of {@link #all} that holds its values. */
  private final Map<String, StructField> sources = new LinkedHashMap<>();

  public ComputedColumns(Engine engine, Data rows) throws IOException {
    this.engine = engine;
    this.given = rows;
    this.all = rows;
    Stream.of(rows.schema().fields()).forEach(field -> sources.put(field.name(), field));
  }

  /**
   * Replaces a column, or adds it. The expression sees the columns as they were given.
   *
   * @throws Conditions.Unfit if it does not fit them
   */
  public void put(String column, String sql) throws IOException {
    String name = "The expression " + column + "=" + sql;
    Condition value =
        Conditions.Unfit.guard(() -> Condition.ofValue(sql, given.schema(), engine))
            .orElseThrow(
                () ->
                    TablewrightException.invalid(
                        name,
                        "it has a subquery, or a function that Spark does not have",
                        "Use Spark's own functions of one row"));
    StructField holder = DataTypes.createStructField(name, Schemas.plain(value.type()), true);
    all = new MarkedData(engine, all, holder, value);
    sources.put(
        ColumnNames.find(given.schema(), column).map(StructField::name).orElse(column), holder);
  }

  public Data rows() throws IOException {
    if (all.schema().size() == given.schema().size()) {
      return given;
    }
    StructType named = new StructType();
    for (Map.Entry<String, StructField> column : sources.entrySet()) {
      StructField source = column.getValue();
      named = named.add(column.getKey(), source.dataType(), source.nullable(), source.metadata());
    }
    return Select.as(
        engine,
        Select.byName(engine, all, new StructType(sources.values().toArray(StructField[]::new))),
        named);
  }
}
