package io.tablewright.support.schema;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Spark's types for those of Avro. */
public final class AvroTypes {
  /** Beyond it, a record holds itself. */
  private static final int MAX_DEPTH = 50;

  private final Object source;

  private AvroTypes(Object source) {
    this.source = source;
  }

  static StructType parse(String source, String json) {
    try {
      return columns(source, new Schema.Parser().setValidateDefaults(false).parse(json));
    } catch (AvroRuntimeException malformed) {
      throw TablewrightException.invalid(
              source, "it is no valid Avro schema: " + malformed.getMessage(), "Correct it")
          .causedBy(malformed);
    }
  }

  /** The fields of a record. Messages name it as {@code source}. */
  public static StructType columns(Object source, Schema record) {
    if (record.getType() != Schema.Type.RECORD) {
      throw TablewrightException.invalid(
          source, "its values are no records", "Write it with a record for each row");
    }
    return new AvroTypes(source).struct(record, 0);
  }

  /** What a value can be, other than null. */
  public static List<Schema> branches(Schema schema) {
    return (schema.isUnion() ? schema.getTypes() : List.of(schema))
        .stream().filter(branch -> branch.getType() != Schema.Type.NULL).collect(toList());
  }

  private StructType struct(Schema record, int depth) {
    List<StructField> fields = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      MetadataBuilder limits = new MetadataBuilder();
      List<Schema> branches = branches(field.schema());
      if (branches.size() == 1 && branches.get(0).getType() == Schema.Type.ENUM) {
        limits.putStringArray(Typing.PATTERN, FieldKeys.oneOf(branches.get(0).getEnumSymbols()));
      }
      String logical =
          branches.size() == 1
              ? Objects.toString(branches.get(0).getProp(LogicalType.LOGICAL_TYPE_PROP), "")
              : "";
      if (logical.matches("date|.*timestamp-(milli|micro)s")) {
        limits.putString(
            Typing.EPOCH,
            logical.equals("date") ? "epoch-days" : logical.replaceFirst(".*-", "epoch-"));
      }
      if (branches.size() == 1
          && branches.get(0).getType() == Schema.Type.FIXED
          && logical.isEmpty()) {
        limits.putLong(Typing.MAX_BYTES, branches.get(0).getFixedSize());
      }
      fields.add(
          new StructField(
              field.name(),
              type(field.name(), field.schema(), depth + 1),
              field.schema().isNullable(),
              limits.build()));
    }
    return DataTypes.createStructType(fields);
  }

  /** A union of several types is a struct with a member for each, as in Spark. */
  private DataType type(String name, Schema schema, int depth) {
    if (depth > MAX_DEPTH) {
      throw TablewrightException.invalid(
          source,
          "column " + name + " is nested without end",
          "Write it without a record that holds itself");
    }
    List<Schema> branches = branches(schema);
    if (branches.size() == 1) {
      Schema only = branches.get(0);
      return logical(name, only).orElseGet(() -> physical(name, only, depth));
    }
    StructType members = new StructType();
    for (Schema branch : branches) {
      members = members.add("member" + members.size(), type(name, branch, depth + 1));
    }
    return branches.isEmpty() ? DataTypes.StringType : members;
  }

  private Optional<DataType> logical(String name, Schema schema) {
    LogicalType logical = schema.getLogicalType();
    if (logical instanceof LogicalTypes.Decimal) {
      LogicalTypes.Decimal digits = (LogicalTypes.Decimal) logical;
      if (digits.getPrecision() > DecimalType.MAX_PRECISION()) {
        throw TablewrightException.invalid(
            source,
            "column " + name + " has more than 38 digits",
            "Write it with fewer, or as text");
      }
      return Optional.of(DataTypes.createDecimalType(digits.getPrecision(), digits.getScale()));
    }
    String kind = Objects.toString(schema.getProp(LogicalType.LOGICAL_TYPE_PROP), "");
    if (schema.getType() == Schema.Type.LONG
        && kind.matches("(local-)?timestamp-(milli|micro|nano)s")) {
      return Optional.of(
          kind.startsWith("local") ? DataTypes.TimestampNTZType : DataTypes.TimestampType);
    }
    return Optional.ofNullable(logical)
        .map(LogicalType::getName)
        .filter(known -> known.matches("date|time-.*"))
        .map(known -> known.equals("date") ? DataTypes.DateType : DataTypes.StringType);
  }

  private DataType physical(String name, Schema schema, int depth) {
    switch (schema.getType()) {
      case RECORD:
        return struct(schema, depth);
      case ARRAY:
        return DataTypes.createArrayType(type(name, schema.getElementType(), depth + 1));
      case MAP:
        return DataTypes.createMapType(
            DataTypes.StringType, type(name, schema.getValueType(), depth + 1));
      case STRING:
      case ENUM:
        return DataTypes.StringType;
      case BYTES:
      case FIXED:
        return DataTypes.BinaryType;
      default:
        return TypeNames.SPARK.parse(schema.getType().getName(), new MetadataBuilder());
    }
  }
}
