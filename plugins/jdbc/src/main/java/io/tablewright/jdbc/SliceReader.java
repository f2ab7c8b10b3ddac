package io.tablewright.jdbc;

import io.tablewright.api.TablewrightException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** Runs in a Spark task, and streams the rows that meet one condition. */
final class SliceReader implements FlatMapFunction<String, Row> {
  private static final long serialVersionUID = 1;

  private final Endpoint endpoint;
  private final Dialect dialect;
  private final String subject;
  private final List<String> snapshot;
  private final String select;
  private final List<SqlColumn> columns;

  SliceReader(
      Endpoint endpoint,
      Dialect dialect,
      String subject,
      List<String> snapshot,
      String select,
      List<SqlColumn> columns) {
    this.endpoint = endpoint;
    this.dialect = dialect;
    this.subject = subject;
    this.snapshot = snapshot;
    this.select = select;
    this.columns = columns;
  }

  @Override
  public Iterator<Row> call(String condition) {
    try {
      Session session = endpoint.open();
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> session.close());
      if (!snapshot.isEmpty()) {
        session.begin();
      }
      for (String statement : snapshot) {
        session.execute(statement);
      }
      return new Cursor(session.stream(select + condition));
    } catch (SQLException error) {
      throw endpoint.explain(subject, error);
    }
  }

  private final class Cursor implements Iterator<Row> {
    private final ValueType[] valueTypes =
        columns.stream().map(SqlColumn::valueType).toArray(ValueType[]::new);
    private final DataType[] sparkTypes =
        columns.stream().map(SqlColumn::sparkType).toArray(DataType[]::new);
    private final ResultSet result;
    private boolean hasRow;

    Cursor(ResultSet result) throws SQLException {
      this.result = result;
      this.hasRow = result.next();
    }

    @Override
    public boolean hasNext() {
      return hasRow;
    }

    @Override
    public Row next() {
      try {
        Object[] values = new Object[valueTypes.length];
        for (int i = 0; i < values.length; i++) {
          values[i] = value(i);
        }
        hasRow = result.next();
        return RowFactory.create(values);
      } catch (SQLException error) {
        throw endpoint.explain(subject, error);
      }
    }

    private @Nullable Object value(int i) throws SQLException {
      try {
        Object value = dialect.fetch(result, i + 1, valueTypes[i]);
        return value == null ? null : valueTypes[i].narrow(value, sparkTypes[i]);
      } catch (ArithmeticException inexact) {
        throw unfit(i);
      } catch (SQLException error) {
        if (endpoint.vendor().diagnose(error) == Fault.DATA) {
          throw unfit(i);
        }
        throw error;
      }
    }

    private TablewrightException unfit(int i) {
      String name = columns.get(i).name();
      return TablewrightException.invalid(
          subject,
          "column "
              + name
              + " has a value that Spark's "
              + sparkTypes[i].simpleString()
              + " cannot hold exactly",
          "Pass --as-text " + name + " to read it as text");
    }
  }
}
