package io.tablewright.api.table;

import com.google.auto.value.AutoValue;
import java.util.Optional;
import org.apache.spark.sql.types.StructType;

/** The columns that a reader expects of a {@link TextTable}. They match by name. */
@AutoValue
public abstract class Typing {
  /** A key in a column's metadata: the pattern of its dates or numbers. */
  public static final String FORMAT = "format";

  /** A key in an integer column's metadata: its least and its greatest value, as an array. */
  public static final String RANGE = "range";

  /**
   * A key in the metadata of a time, or a text that holds one: how many digits follow the point.
   */
  public static final String FRACTION_DIGITS = "fraction-digits";

  /**
   * A key in a text column's metadata: an array of regular expressions that each whole value must
   * match, each followed by the reason for rejecting a value that does not.
   */
  public static final String PATTERN = "pattern";

  /** A key in a number column's metadata: an array of comparisons, such as {@code >= 0}. */
  public static final String BOUNDS = "bounds";

  /** A key in a time column's metadata: the format of a bare number, such as {@code epoch-days}. */
  public static final String EPOCH = "epoch";

  /** A key in a time column's metadata: the zone of its values that name none. */
  public static final String ZONE = "zone";

  /** A key in a binary column's metadata: how many bytes a value may have. */
  public static final String MAX_BYTES = "max-bytes";

  /** What becomes of a column that only one of the table and the schema has. */
  public enum Match {
    /** Any such column is an error. */
    EXACT,
    /** One that the table lacks is an error. One that the schema lacks is kept as text. */
    KEEP_EXTRA,
    /** One that the table lacks is left out. One that the schema lacks is kept as text. */
    SHARED
  }

  /** Lengths of char and varchar hold, as types or in Spark's metadata, and so does not null. */
  public abstract StructType schema();

  public abstract Match match();

  /** The name of a last column, of type long, for the line or row where each record starts. */
  public abstract Optional<String> lineColumn();

  public static Typing of(StructType schema, Match match) {
    return new AutoValue_Typing(schema, match, Optional.empty());
  }

  public final Typing withLineColumn(String name) {
    return new AutoValue_Typing(schema(), match(), Optional.of(name));
  }
}
