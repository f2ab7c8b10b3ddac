package io.tablewright.support.check.odcs;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.table.Data;
import io.tablewright.support.check.CheckResult;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.check.CheckSuite.Check;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.check.value.NullTest;
import io.tablewright.support.check.value.Operator;
import io.tablewright.support.check.value.ValuePath;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import io.tablewright.support.schema.ContractTypes;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.VarcharType;

/** Adds all that a contract asks of one of its objects to the checks of a table. */
public final class ContractChecks {
  /** A misspelt key would leave a rule out without a word. */
  private static final Set<String> KNOWN_KEYS =
      Set.of(
          ("id name physicalName physicalType logicalType logicalTypeOptions description businessName"
                  + " authoritativeDefinitions tags customProperties dataGranularityDescription properties"
                  + " items relationships quality primaryKey primaryKeyPosition required unique partitioned"
                  + " partitionKeyPosition classification encryptedName transformSourceObjects"
                  + " transformLogic transformDescription examples criticalDataElement")
              .split(" ", -1));

  private static final Set<String> TOP_KEYS =
      Set.of(
          ("apiVersion kind id name version status tenant tags domain dataProduct description servers schema"
                  + " authoritativeDefinitions support price team roles slaDefaultElement slaProperties"
                  + " customProperties contractCreatedTs")
              .split(" ", -1));

  private final CheckSuite suite;
  private final Element object;
  private final Contract contract;
  private final Clock clock;
  private final ContractTypes types;
  private final QualityRules quality;
  private final ForeignKeys foreignKeys;

  /** Takes the clock in the zone of times that have none. */
  public ContractChecks(CheckSuite suite, Element object, ContractTables tables, Clock clock) {
    this.suite = suite;
    this.object = object;
    this.contract = tables.contract();
    this.clock = clock;
    this.types = new ContractTypes(contract, Optional.empty());
    this.quality = new QualityRules(suite, object, tables, clock.getZone());
    this.foreignKeys = new ForeignKeys(suite, object, tables);
  }

  public void addAll() throws IOException {
    addUnknownKeys(contract.root(), "contract", TOP_KEYS);
    addUnknownKeys(object, object.name(), KNOWN_KEYS);
    for (Element property : object.properties()) {
      add(
          property,
          property.name(),
          ColumnNames.find(suite.table().schema(), property.name()).map(ValuePath::of));
    }
    List<String> key = object.primaryKey();
    if (!key.isEmpty()) {
      suite.add(
          "primary key (" + String.join(", ", key) + ") is unique",
          () -> unique(columns(suite.table(), object, key)));
    }
    foreignKeys.addAll(object, "");
    quality.addAll(
        object,
        "",
        () -> {
          throw new Unrunnable("it is about a property, so it must stand under one");
        });
    new Freshness(suite, contract, object, clock).addAll();
  }

  private void add(Element property, String name, Optional<ValuePath> found) throws IOException {
    Supplier<ValuePath> path =
        () -> found.orElseThrow(() -> new Unrunnable("the table has no " + name));
    addType(property, name, found);
    addUnknownKeys(property, name, KNOWN_KEYS);
    Element options = property.at("logicalTypeOptions");
    ValueLimits limits =
        new ValueLimits(suite, options, name, path, types.zone(property).orElse(clock.getZone()));
    if (property.is("required") || property.is("primaryKey")) {
      limits.require("is not null", NullTest::new);
    }
    if (property.is("unique")) {
      suite.add(name + " is unique", () -> unique(key(path.get())));
    }
    Optional<Integer> length =
        types
            .physical(property)
            .filter(VarcharType.class::isInstance)
            .map(type -> ((VarcharType) type).length());
    if (length.isPresent() && options.get("maxLength").asInt(Integer.MAX_VALUE) > length.get()) {
      limits.require(
          "has at most " + length.get() + " characters",
          column -> ValueLimits.length(column, Operator.AT_MOST, length.get()));
    }
    limits.addAll();
    foreignKeys.addAll(property, name);
    quality.addAll(property, name, path);
    for (Element field : property.properties()) {
      add(field, name + "." + field.name(), found.flatMap(struct -> struct.field(field.name())));
    }
    if (property.has("items")) {
      add(property.at("items"), name + "[]", found.flatMap(ValuePath::items));
    }
  }

  private void addType(Element property, String name, Optional<ValuePath> found) {
    String wanted = types.describe(property);
    String check = name + " is " + (wanted.isEmpty() ? "present" : wanted);
    if (found.isEmpty()) {
      suite.add(CheckResult.of(check, false, "the table has no " + name));
      return;
    }
    String has = "it is " + DeclaredType.of(found.get().end());
    suite.add(
        types
            .admits(property, found.get().type())
            .map(fits -> CheckResult.of(check, fits, has))
            .orElseGet(() -> CheckResult.notRun(check, "that type is not known; " + has)));
  }

  /** A key that starts with x- is the writer's own, such as a place for YAML's anchors. */
  private void addUnknownKeys(Element element, String name, Set<String> known) {
    element.keys().stream()
        .filter(key -> !known.contains(key) && !key.startsWith("x-"))
        .forEach(
            key ->
                suite.add(
                    CheckResult.notRun(name + " " + key, "the standard has no such key here")));
  }

  private Check unique(StructType key) {
    return CheckSuite.forbidding(() -> suite.keys().repeated(key));
  }

  /** A property as a key of one column. */
  static StructType key(ValuePath path) {
    if (path.isNested()) {
      throw new Unrunnable("only whole columns can be tested for repeats");
    }
    return new StructType().add(path.column());
  }

  /** The columns for some of the checked object's properties. */
  static StructType columns(Data table, Element object, List<String> properties)
      throws IOException {
    return columns(table, "the table", properties.stream().map(object::column).collect(toList()));
  }

  static StructType columns(Data table, String shown, List<String> names) throws IOException {
    StructType columns = new StructType();
    for (String name : names) {
      columns =
          columns.add(
              ColumnNames.find(table.schema(), name)
                  .orElseThrow(() -> new Unrunnable(shown + " has no " + name)));
    }
    if (columns.size() == 0) {
      throw new Unrunnable("it names no property");
    }
    return columns;
  }
}
