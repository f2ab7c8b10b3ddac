package io.tablewright.support.schema;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.table.Typing;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DatetimeType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The types that a contract gives its properties. A physical type that is known goes first. */
public final class ContractTypes {
  private static final Map<String, TypeNames> SERVERS =
      Map.of(
          "postgres", TypeNames.POSTGRES,
          "postgresql", TypeNames.POSTGRES,
          "redshift", TypeNames.POSTGRES,
          "sqlserver", TypeNames.TSQL,
          "synapse", TypeNames.TSQL,
          "bigquery", TypeNames.BIGQUERY);

  /** Names that mean different sizes in different systems, or no size at all. */
  private static final Pattern UNSIZED =
      Pattern.compile("(?i)(big)?(decimal|numeric)|number|dec|float|tinyint");

  /** Keys of other kinds of schema. To pass over one would let in what it is meant to keep out. */
  private static final Pattern MISPLACED =
      Pattern.compile(
          "(?i)(exclusive)?m(in|ax)(imum|Length)?|pattern|enum|validValues|format|nullable|type");

  private final String source;
  private final TypeNames typeNames;

  /** Without {@code typeNames}, the contract's first server says whose they are. */
  public ContractTypes(Contract contract, Optional<TypeNames> typeNames) {
    this.source = contract.source();
    this.typeNames =
        typeNames
            .or(
                () ->
                    contract.root().all("servers").stream()
                        .findFirst()
                        .map(server -> SERVERS.get(server.text("type").toLowerCase(Locale.ROOT))))
            .orElse(TypeNames.SPARK);
  }

  /** The columns with the limits that typing can hold each value to. */
  public StructType schema(Element object) {
    return new StructType(
        object.properties().stream().map(this::limited).toArray(StructField[]::new));
  }

  /** The columns with only their types and formats, so that checks get to see every value. */
  public StructType types(Element object) {
    return new StructType(
        object.properties().stream()
            .map(
                property ->
                    new StructField(
                        property.name(),
                        Schemas.plain(type(property)),
                        true,
                        format(property).build()))
            .toArray(StructField[]::new));
  }

  private StructField limited(Element property) {
    for (String key : property.keys()) {
      if (MISPLACED.matcher(key).matches()) {
        throw TablewrightException.invalid(
            source,
            property.name() + " has the key " + key + ", which the standard does not have there",
            "Put limits and formats under logicalTypeOptions, valid values under quality, and write required: true for NOT NULL");
      }
    }
    DataType type = type(property);
    Element options = property.at("logicalTypeOptions");
    ObjectNode limits = JsonNodeFactory.instance.objectNode();
    boolean isText = Schemas.plain(type).equals(DataTypes.StringType);
    for (String key : options.keys()) {
      if (isText && key.equals("pattern")) {
        limits.put(key, pattern(property, options.get(key).asText()));
      } else if (isText
          ? key.matches("m..Length")
          : type instanceof NumericType && key.matches("(m|exclusiveM)..imum")) {
        limits.set(
            key,
            options.text(key).matches("true|false")
                ? limits.booleanNode(options.is(key))
                : options.get(key));
      }
    }
    boolean isRequired = property.is("required") || property.is("primaryKey");
    return new FieldKeys(source, property.name(), limits)
        .field(type, !isRequired, format(property));
  }

  private String pattern(Element property, String expression) {
    try {
      return Contract.pattern(expression).pattern();
    } catch (PatternSyntaxException malformed) {
      throw TablewrightException.invalid(
              source, "the pattern of " + property.name() + " is no regular expression", "Mend it")
          .causedBy(malformed);
    }
  }

  /**
   * ISO forms need no format, and the standard's own examples write them as no parser takes them.
   */
  private MetadataBuilder format(Element property) {
    String format = property.at("logicalTypeOptions").text("format");
    MetadataBuilder details = new MetadataBuilder();
    if (type(property) instanceof DatetimeType) {
      zone(property).ifPresent(zone -> details.putString(Typing.ZONE, zone.getId()));
      if (!format.matches("(?is)|yyyy-MM-dd.*|date(-?time)?|iso.*")) {
        details.putString(Typing.FORMAT, format);
      }
    }
    return details;
  }

  /** The zone of those of a property's times that name none, if the contract gives one. */
  public Optional<ZoneId> zone(Element property) {
    String name = property.at("logicalTypeOptions").text("defaultTimezone");
    try {
      return name.isEmpty() ? Optional.empty() : Optional.of(ZoneId.of(name));
    } catch (DateTimeException unknown) {
      throw TablewrightException.invalid(
              source,
              "the defaultTimezone of " + property.name() + " is not known",
              "Name one such as Europe/Paris")
          .causedBy(unknown);
    }
  }

  private DataType type(Element property) {
    boolean isVague =
        property.text("physicalType").matches("(?i)(big)?(decimal|numeric)|number|dec");
    if (isVague) {
      // Spark's own decimal without a size would hold no fraction.
      return DataTypes.createDecimalType(
          DecimalType.MAX_PRECISION(), logical(property).equals("integer") ? 0 : 18);
    }
    if (property.text("physicalType").equalsIgnoreCase("float")) {
      return DataTypes.DoubleType;
    }
    return physical(property).orElseGet(() -> ofLogical(property));
  }

  private DataType ofLogical(Element property) {
    Element options = property.at("logicalTypeOptions");
    switch (logical(property)) {
      case "integer":
        return DataTypes.LongType;
      case "number":
        return DataTypes.DoubleType;
      case "boolean":
        return DataTypes.BooleanType;
      case "date":
        // Before version 3.1, a time was a date with a format.
        return options.text("format").matches(".*[Hh]:.*")
            ? DataTypes.TimestampType
            : DataTypes.DateType;
      case "timestamp":
        return options.text("timezone").equalsIgnoreCase("false") && zone(property).isEmpty()
            ? DataTypes.TimestampNTZType
            : DataTypes.TimestampType;
      case "":
        return options.keys().stream()
                .anyMatch(
                    key ->
                        key.matches("(m|exclusiveM)..imum|multipleOf")
                            && NumberUtils.isCreatable(options.text(key)))
            ? DataTypes.DoubleType
            : DataTypes.StringType;
      case "array":
        return DataTypes.createArrayType(Schemas.plain(type(property.at("items"))));
      case "object":
        return property.properties().isEmpty()
            ? DataTypes.StringType
            : Schemas.bare(types(property));
      default:
        return DataTypes.StringType;
    }
  }

  /** Nothing if there is none, or it is a database's own, such as a domain. */
  public Optional<DataType> physical(Element property) {
    String name =
        property
            .text("physicalType")
            .replaceFirst("\\[(\\d{1,9})]$", "($1)")
            .replaceFirst("\\[\\d+]$", "");
    if (name.matches("(?i)jsonb?") && !property.properties().isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(typeNames.parse(name, new MetadataBuilder()));
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }

  /** The type in the contract's words, as far as {@link #admits} holds a column to it. */
  public String describe(Element property) {
    return physical(property).isPresent() || logical(property).isEmpty()
        ? property.text("physicalType")
        : logical(property);
  }

  /** Whether a column's type is the property's. Nothing if the contract's type is not known. */
  public Optional<Boolean> admits(Element property, DataType column) {
    Optional<DataType> physical = physical(property).map(Schemas::plain);
    if (physical.isEmpty() && logical(property).isEmpty() && property.has("physicalType")) {
      return Optional.empty();
    }
    if (physical.isEmpty()
        || (logical(property).equals("object") && !physical.get().equals(column))) {
      return admitsLogical(logical(property), column);
    }
    DataType wanted = physical.get();
    boolean isLoose = UNSIZED.matcher(property.text("physicalType")).matches() || isTime(wanted);
    return Optional.of(
        isLoose
            ? family(wanted).equals(family(column))
            : wanted.catalogString().equalsIgnoreCase(Schemas.plain(column).catalogString()));
  }

  private static Optional<Boolean> admitsLogical(String logical, DataType column) {
    String family = family(column);
    switch (logical) {
      case "":
        return Optional.of(true);
      case "string":
      case "time":
        return Optional.of(
            family.equals("string") || (logical.equals("string") && family.equals("binary")));
      case "integer":
        return Optional.of(
            family.equals("integer")
                || (column instanceof DecimalType && ((DecimalType) column).scale() == 0));
      case "number":
        return Optional.of(column instanceof NumericType);
      case "date":
        return Optional.of(column instanceof DatetimeType);
      case "object":
        return Optional.of(family.matches("struct|map|string"));
      case "timestamp":
      case "boolean":
      case "array":
        return Optional.of(family.equals(logical));
      default:
        return Optional.empty();
    }
  }

  private static String family(DataType type) {
    if (isTime(type)) {
      return "timestamp";
    }
    return Schemas.plain(type)
        .typeName()
        .replaceFirst("\\(.*", "")
        .replaceFirst("^(byte|short|long)$", "integer")
        .replace("float", "double");
  }

  private static boolean isTime(DataType type) {
    return type.equals(DataTypes.TimestampType) || type.equals(DataTypes.TimestampNTZType);
  }

  private static String logical(Element property) {
    return property.text("logicalType").toLowerCase(Locale.ROOT);
  }
}
