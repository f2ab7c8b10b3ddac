package io.tablewright.core;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.engine.Sessions;
import io.tablewright.core.builtin.ViewConnectorFactory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** A caller's values as the texts of options. A DataFrame is a temporary view until this closes. */
final class CallerValues implements AutoCloseable {
  private static final AtomicLong VIEWS = new AtomicLong();

  private final SparkSession spark;
  private final List<String> views = new ArrayList<>();

  CallerValues(SparkSession spark) {
    this.spark = spark;
  }

  /** Takes a value, or a collection of them. */
  List<String> texts(Object value) {
    Stream<?> values =
        value instanceof Collection ? ((Collection<?>) value).stream() : Stream.of(value);
    return values.map(this::text).collect(toList());
  }

  private String text(@Nullable Object value) {
    if (!(value instanceof Dataset)) {
      return String.valueOf(value);
    }
    Dataset<Row> rows = ((Dataset<?>) value).toDF();
    String view = "tablewright_dataframe_" + VIEWS.incrementAndGet();
    (rows.sparkSession().equals(spark) ? rows : Sessions.bring(rows, spark))
        .createOrReplaceTempView(view);
    views.add(view);
    return ViewConnectorFactory.NAME + ":" + view;
  }

  /**
   * Not through the public catalog, which would also take the caller's DataFrame out of Spark's
   * cache.
   */
  @Override
  public void close() {
    views.forEach(view -> spark.sessionState().catalog().dropTempView(view));
  }
}
