package io.tablewright.jdbc;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.batch.Vector;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.spark.sql.types.DataType;

/** The rows of a query as they arrive. */
public interface RowFetch {
  /** Moves to the next row. After the last, the session is free again. */
  boolean next() throws SQLException;

  /**
   * Adds a value of the row to a vector. Each is asked for once, in order.
   *
   * @throws ArithmeticException if the column's Spark type cannot hold it exactly
   */
  void add(int column, Vector to) throws SQLException;

  /** Called before the session is closed while rows are still to come. */
  default void abandon() throws SQLException {}

  /** Through a JDBC result, with a dialect's expressions and values. */
  static RowFetch of(Dialect dialect, Session session, List<SqlColumn> columns, String source)
      throws SQLException {
    ValueType[] valueTypes = columns.stream().map(SqlColumn::valueType).toArray(ValueType[]::new);
    DataType[] sparkTypes = columns.stream().map(SqlColumn::sparkType).toArray(DataType[]::new);
    ResultSet result =
        session.stream(
            columns.stream()
                .map(dialect::select)
                .collect(joining(", ", "SELECT ", " FROM " + source)));
    return new RowFetch() {
      @Override
      public boolean next() throws SQLException {
        boolean hasMore = result.next();
        if (!hasMore) {
          result.close();
        }
        return hasMore;
      }

      @Override
      public void add(int column, Vector to) throws SQLException {
        Object value = dialect.fetch(result, column + 1, valueTypes[column]);
        if (value == null) {
          to.addNull();
        } else {
          valueTypes[column].add(value, sparkTypes[column], to);
        }
      }
    };
  }
}
