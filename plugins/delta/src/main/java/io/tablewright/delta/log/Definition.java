package io.tablewright.delta.log;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import com.google.auto.value.AutoValue;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.column.SqlQuoting;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.LoadRecord;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A table's protocol and metadata: its columns, and what it asks of the rows that are written. */
@AutoValue
public abstract class Definition {
  /** The parts of the metadata that only people read. */
  static final List<String> LABELS = List.of("name", "description");

  private static final String CONSTRAINT = "delta.constraints.";
  private static final String LAST_LOAD = "tablewright.lastLoad";
  private static final String GENERATION = "delta.generationExpression";

  /** Other names need column mapping. */
  private static final Pattern PLAIN_NAME = Pattern.compile("[^ ,;{}()\\n\\t=]+");

  /** Columns and properties for which Delta's writer does more than to add and remove files. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "delta\\.(identity|invariants|universalFormat|compatibility\\.symlinkFormatManifest\\.enabled=true)");

  /** Null where only Delta can read the log. */
  abstract @Nullable Protocol protocol();

  public abstract String id();

  abstract Map<String, String> labels();

  /** The columns with Delta's own metadata, such as their physical names. */
  abstract StructType declared();

  public abstract List<String> partitionColumns();

  abstract Map<String, String> properties();

  static Definition of(Protocol protocol, Actions metadata) {
    return new AutoValue_Definition(
        protocol,
        requireNonNull(metadata.tableId),
        metadata.labels,
        (StructType) DataType.fromJson(metadata.schema),
        metadata.partitionColumns,
        metadata.properties);
  }

  /** That of a table whose log only Delta can read, as Delta describes it. */
  public static Definition described(
      StructType schema, List<String> partitionColumns, Map<String, String> properties) {
    Map<String, String> unmapped = new HashMap<>(properties);
    unmapped.remove(ColumnMapping.MODE);
    return new AutoValue_Definition(null, "", Map.of(), schema, partitionColumns, unmapped);
  }

  public static Definition ofNewTable(StructType schema, List<String> partitionColumns) {
    return new AutoValue_Definition(
            Protocol.PLAIN,
            UUID.randomUUID().toString(),
            Map.of(),
            new StructType(),
            List.of(),
            Map.of())
        .redefined(schema, partitionColumns);
  }

  /** The same table with other columns, and the features that those need. */
  public final Definition redefined(StructType columns, List<String> partitionBy) {
    StructType schema = ColumnMapping.plain(Schemas.map(columns, DeclaredType::kept));
    List<String> partitions =
        partitionBy.stream()
            .map(name -> ColumnNames.find(schema, name).map(StructField::name).orElse(name))
            .collect(toList());
    Protocol needed = protocol();
    Map<String, String> properties = new TreeMap<>(properties());
    // Only Delta can point a table's clustering to new columns.
    if (needed == null || needed.writerFeatures().contains("clustering")) {
      return described(schema, partitions, properties);
    }
    if (ColumnMapping.types(schema).anyMatch(DataTypes.TimestampNTZType::equals)) {
      needed = needed.with(Protocol.TIMESTAMP_NTZ);
    }
    if (!isMapped()
        && ColumnMapping.fields(schema)
            .allMatch(field -> PLAIN_NAME.matcher(field.name()).matches())) {
      return new AutoValue_Definition(needed, id(), labels(), schema, partitions, properties);
    }
    StructType mapped = ColumnMapping.assign(schema, properties);
    return new AutoValue_Definition(
        needed.with(Protocol.COLUMN_MAPPING), id(), labels(), mapped, partitions, properties);
  }

  /** The same table with further columns, which are NULL in the rows that it has. */
  public final Definition extended(StructType more) {
    Map<String, String> properties = new TreeMap<>(properties());
    StructType added = Schemas.bare(more);
    StructType all = declared();
    for (StructField field :
        (isMapped() ? ColumnMapping.assign(added, properties) : added).fields()) {
      if (!isMapped() && !PLAIN_NAME.matcher(field.name()).matches()) {
        throw TablewrightException.invalid(
            "Column " + field.name(),
            "a Delta table without column mapping cannot have a name with a space or one of ,;{}()=",
            "Give it another by --rename");
      }
      all = all.add(field);
    }
    Protocol needed = protocol();
    if (needed != null && ColumnMapping.types(added).anyMatch(DataTypes.TimestampNTZType::equals)) {
      needed = needed.with(Protocol.TIMESTAMP_NTZ);
    }
    return new AutoValue_Definition(needed, id(), labels(), all, partitionColumns(), properties);
  }

  /** The exchange of the table's last load. As a property, it goes back with a RESTORE. */
  public final String lastLoad() {
    return properties().getOrDefault(LAST_LOAD, LoadRecord.NONE);
  }

  public final Definition withLastLoad(String exchange) {
    Map<String, String> properties = new TreeMap<>(properties());
    properties.compute(
        LAST_LOAD, (key, before) -> exchange.equals(LoadRecord.NONE) ? null : exchange);
    return new AutoValue_Definition(
        protocol(), id(), labels(), declared(), partitionColumns(), properties);
  }

  /** The columns as readers see them. */
  public final StructType schema() {
    return ColumnMapping.plain(declared());
  }

  /** The same columns by the names and ids that the files have for them. */
  public final StructType storedSchema() {
    return isMapped() ? ColumnMapping.physical(declared(), true) : Schemas.bare(schema());
  }

  /** The same, to find them by. An id counts only where the table says so. */
  final StructType readSchema() {
    return ColumnMapping.mode(properties()).equals("name")
        ? ColumnMapping.physical(declared(), false)
        : storedSchema();
  }

  public final List<String> storedPartitionColumns() {
    StructType stored = storedSchema();
    return partitionColumns().stream()
        .map(
            name ->
                ColumnNames.indexOf(declared(), name) < 0
                    ? name
                    : stored.apply(ColumnNames.indexOf(declared(), name)).name())
        .collect(toList());
  }

  public final boolean isMapped() {
    return !ColumnMapping.mode(properties()).equals("none");
  }

  public final boolean isAppendOnly() {
    return isSet("delta.appendOnly", false);
  }

  final boolean isSet(String property, boolean otherwise) {
    return Boolean.parseBoolean(properties().getOrDefault(property, String.valueOf(otherwise)));
  }

  /** Whether each column has a type that plain Parquet holds, as a variant does not. */
  public final boolean hasPlainTypes() {
    return ColumnMapping.types(declared())
        .allMatch(
            type ->
                Vector.holds(type)
                    || type instanceof StructType
                    || type instanceof ArrayType
                    || type instanceof MapType);
  }

  /** What only Delta's own writer can commit to such a table, if there is any. */
  public final Optional<String> foreignFeature() {
    Protocol protocol = protocol();
    if (protocol == null || !hasPlainTypes()) {
      return Optional.of(
          protocol == null ? "a log that only Delta reads" : "a type that only Delta writes");
    }
    Matcher foreign =
        FOREIGN.matcher(
            properties()
                + " "
                + ColumnMapping.fields(declared())
                    .map(field -> field.metadata().map().keys().mkString(" "))
                    .collect(toList()));
    return foreign.find() ? Optional.of(foreign.group()) : protocol.foreignFeature();
  }

  /** The conditions in Spark SQL that every row must meet, by the words for breaking each. */
  public final Map<String, String> constraints() {
    Map<String, String> constraints = new TreeMap<>();
    Fields.under(CONSTRAINT, properties())
        .forEach(
            (name, sql) ->
                constraints.put("breaks the constraint " + name + " (" + sql + ")", sql));
    for (StructField field : declared().fields()) {
      String column = SqlQuoting.identifier(field.name());
      if (field.metadata().contains(GENERATION)) {
        String sql = field.metadata().getString(GENERATION);
        constraints.put(
            "has a " + field.name() + " other than " + sql, column + " <=> (" + sql + ")");
      }
      requireParts(column, field.dataType(), constraints);
    }
    return constraints;
  }

  private static void requireParts(String path, DataType type, Map<String, String> constraints) {
    for (StructField part :
        type instanceof StructType ? ((StructType) type).fields() : new StructField[0]) {
      String inner = path + "." + SqlQuoting.identifier(part.name());
      if (!part.nullable()) {
        constraints.put("has NULL in " + inner + ", which is required", inner + " IS NOT NULL");
      }
      requireParts(inner, part.dataType(), constraints);
    }
  }

  /** The stored columns of which the log is to have the bounds. */
  final List<StructField> indexedColumns() {
    String named = properties().get("delta.dataSkippingStatsColumns");
    int count =
        Integer.parseInt(properties().getOrDefault("delta.dataSkippingNumIndexedCols", "32"));
    StructField[] stored = storedSchema().fields();
    List<String> names =
        named == null ? List.of() : List.of(named.replace("`", "").strip().split("\\s*,\\s*", -1));
    return IntStream.range(0, stored.length)
        .filter(at -> !partitionColumns().contains(declared().apply(at).name()))
        .filter(at -> named == null || names.contains(declared().apply(at).name()))
        .limit(named != null || count < 0 ? stored.length : count)
        .mapToObj(at -> stored[at])
        .collect(toList());
  }

  /** The {@code metaData} action of a commit. */
  final Map<String, Object> metadata(long now) {
    Map<String, Object> fields = new LinkedHashMap<>(labels());
    fields.put("id", id());
    fields.put("format", Map.of("provider", "parquet", "options", Map.of()));
    fields.put("schemaString", declared().json());
    fields.put("partitionColumns", partitionColumns());
    fields.put("configuration", properties());
    fields.put("createdTime", now);
    return fields;
  }
}
