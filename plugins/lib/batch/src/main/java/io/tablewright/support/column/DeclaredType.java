package io.tablewright.support.column;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A column's type as it was declared. Spark shows a table's char and varchar as mere strings. */
public final class DeclaredType {
  /** The key in a column's metadata under which Spark keeps it. */
  public static final String KEY = "__CHAR_VARCHAR_TYPE_STRING";

  /** The {@link #maxCharacters} of a column without a limit. */
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** Marks a column whose length and {@code not null} are to be stored with a table. */
  private static final String BINDING = "tablewright.binding";

  /** Marks a partition column whose type no table records. */
  private static final String GUESSED = "tablewright.guessed";

  private static final Pattern BOUNDED = Pattern.compile("(?:var)?char\\((\\d+)\\)");

  private DeclaredType() {}

  /** Such as {@code int} or {@code varchar(50)}. */
  public static String of(StructField field) {
    return field.metadata().contains(KEY)
        ? field.metadata().getString(KEY)
        : field.dataType().catalogString();
  }

  public static int maxCharacters(StructField field) {
    Matcher bounded = BOUNDED.matcher(of(field));
    return bounded.matches() ? Integer.parseInt(bounded.group(1)) : UNLIMITED;
  }

  /** Whether readers fill up its values with spaces. */
  public static boolean isPadded(StructField field) {
    return of(field).startsWith("char(");
  }

  /** Whether it has a length or is required. */
  public static boolean hasLimits(StructField field) {
    return !field.nullable() || maxCharacters(field) != UNLIMITED;
  }

  /** The column with limits that a table which is made from it keeps. */
  public static StructField binding(StructField field) {
    MetadataBuilder metadata = new MetadataBuilder().putBoolean(BINDING, true);
    if (maxCharacters(field) != UNLIMITED) {
      metadata.putString(KEY, of(field));
    }
    return new StructField(
        field.name(),
        Schemas.plain(SparkValues.internal(field.dataType())),
        field.nullable(),
        metadata.build());
  }

  /** The columns of some rows, with the limits of the schema that they were read by. */
  public static StructType binding(StructType rows, StructType schema) {
    return Schemas.map(
        rows,
        field -> ColumnNames.find(schema, field.name()).map(DeclaredType::binding).orElse(field));
  }

  public static boolean isBinding(StructField field) {
    return field.metadata().contains(BINDING);
  }

  /**
   * The column as a new table has it. Limits that its source merely happens to have are dropped, as
   * they would refuse later rows.
   */
  public static StructField kept(StructField field) {
    return isBinding(field)
        ? new StructField(
            field.name(),
            field.dataType(),
            field.nullable(),
            new MetadataBuilder().withMetadata(field.metadata()).remove(BINDING).build())
        : DataTypes.createStructField(field.name(), storable(field).dataType(), true);
  }

  /** The column with text in place of untyped NULLs, as text can take any later value unchanged. */
  public static StructField storable(StructField field) {
    return field.dataType().existsRecursively(part -> part instanceof NullType)
        ? new StructField(field.name(), storable(field.dataType()), true, field.metadata())
        : field;
  }

  private static DataType storable(DataType type) {
    return type instanceof NullType
        ? DataTypes.StringType
        : Schemas.mapParts(type, DeclaredType::storable);
  }

  /** The columns of a schema, also under the limits of a table that their rows are to join. */
  public static StructType within(StructType schema, StructType table) {
    return Schemas.map(
        schema,
        field ->
            ColumnNames.find(table, field.name()).map(own -> within(field, own)).orElse(field));
  }

  private static StructField within(StructField field, StructField own) {
    MetadataBuilder metadata = new MetadataBuilder().withMetadata(field.metadata());
    DataType type = field.dataType();
    if (SparkValues.internal(type).equals(DataTypes.StringType)
        && maxCharacters(own) < maxCharacters(field)) {
      type = DataTypes.StringType;
      metadata.putString(KEY, "varchar(" + maxCharacters(own) + ")");
    }
    return new StructField(
        field.name(), type, field.nullable() && own.nullable(), metadata.build());
  }

  public static StructField guessed(String name, DataType type) {
    return new StructField(
        name, type, true, new MetadataBuilder().putBoolean(GUESSED, true).build());
  }

  public static boolean isGuessed(StructField field) {
    return field.metadata().contains(GUESSED);
  }

  /** The column as it takes new values: a guessed number is text, so that 00501 stays as it is. */
  public static StructField writable(StructField field) {
    return isGuessed(field) && field.dataType() instanceof NumericType
        ? guessed(field.name(), DataTypes.StringType)
        : storable(field);
  }
}
