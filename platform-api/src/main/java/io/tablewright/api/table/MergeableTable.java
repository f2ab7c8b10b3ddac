package io.tablewright.api.table;

import io.tablewright.api.task.Rows;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Row;

/** A table that several writers can update by key at the same time. */
public interface MergeableTable extends Table {
  /**
   * In one atomic step, adds the rows whose key no stored row has, and replaces the stored rows
   * that the rule lets them replace. If another writer gets in between, it starts again.
   *
   * <p>No two of the rows may have one key. Columns that only the table has are left as they are.
   * Those that it lacks are added first.
   */
  void merge(Rows rows, Rule rule) throws IOException;

  /** Decides which rows meet, and which stay. It may be asked in any JVM, and more than once. */
  interface Rule extends Serializable {
    List<String> keyColumns();

    /** The key of a row that has only the {@link #keyColumns}, in their order. */
    String key(Row row);

    /** Both rows have the same key, and the columns of the rows that are merged. */
    boolean replaces(Row fresh, Row stored);
  }
}
