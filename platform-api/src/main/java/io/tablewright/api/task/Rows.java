package io.tablewright.api.task;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/** Typed rows of a result. They can be iterated more than once. */
@AutoValue
public abstract class Rows {
  public static final Rows NONE = of(new StructType(), List.of());

  /** A key in a text column's metadata: on a terminal, the column lines up as numbers do. */
  public static final String ALIGN_RIGHT = "align-right";

  /** A key in a text column's metadata: on a terminal, its spaces and invisible characters show. */
  public static final String EXACT = "exact";

  /** The characters that show as nothing, as a plain space, or as part of the one before. */
  public static final Pattern INVISIBLE =
      Pattern.compile("[\\p{Cf}\\p{Z}\\x7F-\\x9F\\u0300-\\u036F\\uFE00-\\uFE0F&&[^ ]]");

  public abstract StructType schema();

  /**
   * Values have the types that Spark's {@link Row} documents, with times from {@code java.time}.
   */
  public abstract Iterable<Row> values();

  public static Rows of(StructType schema, Iterable<Row> values) {
    return new AutoValue_Rows(schema, values);
  }
}
