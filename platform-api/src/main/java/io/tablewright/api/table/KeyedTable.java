package io.tablewright.api.table;

import java.io.IOException;
import java.util.List;

/** A table that may declare which columns identify a row. */
public interface KeyedTable extends Table {
  /** The columns of its primary key, or none. The key need not be enforced. */
  List<String> primaryKey() throws IOException;
}
