package io.tablewright.hive;

import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe;

/** A third party's SerDe that has the simple name of one that Impala reads. */
public final class JsonSerDe extends LazySimpleSerDe {
  public JsonSerDe() throws SerDeException {}
}
