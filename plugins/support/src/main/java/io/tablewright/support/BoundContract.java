package io.tablewright.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.Context;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Table;
import io.tablewright.api.table.Typing;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.check.odcs.ContractChecks;
import io.tablewright.support.check.odcs.ContractTables;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Schemas;
import io.tablewright.support.conform.SourceReader;
import io.tablewright.support.contract.Contract;
import io.tablewright.support.contract.Element;
import io.tablewright.support.schema.ContractTypes;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import org.apache.spark.sql.types.StructType;

/** The contract that {@code --contract} names, and which table each of its objects stands for. */
public final class BoundContract {
  private static final String OPTION = "--contract-table";

  private final Contract contract;
  private final Options options;
  private final Context context;

  /** The tables that the user gave for objects, by the objects' physical names. */
  private final Map<String, Table> bound = new HashMap<>();

  private BoundContract(Contract contract, Options options, Context context) throws IOException {
    this.contract = contract;
    this.options = options;
    this.context = context;
    for (Map.Entry<String, String> pair : options.get(CheckOptions.CONTRACT_TABLE)) {
      context
          .tables()
          .find(pair.getValue(), options)
          .ifPresent(table -> bound.put(key(pair.getKey()), table));
    }
  }

  /** Nothing if the options name none. */
  public static Optional<BoundContract> read(Options options, Context context) throws IOException {
    if (!CheckOptions.CONTRACT.isNamed(options)) {
      return Optional.empty();
    }
    String text = new String(CheckOptions.CONTRACT.read(options, context), UTF_8);
    return Optional.of(
        new BoundContract(
            Contract.parse(CheckOptions.CONTRACT.shown(options), text.replace("\uFEFF", "")),
            options,
            context));
  }

  public Contract contract() {
    return contract;
  }

  private String key(String name) {
    return ColumnNames.key(contract.object(name).map(Element::name).orElse(name));
  }

  /** The object that the user has bound to a table, or else the one that has its name. */
  public Optional<Element> objectNamedAs(String reference) {
    for (Map.Entry<String, String> pair : options.get(CheckOptions.CONTRACT_TABLE)) {
      Table table = bound.get(key(pair.getKey()));
      if (pair.getValue().equals(reference)
          || (table != null && table.name().reference().equals(reference))) {
        return contract.object(pair.getKey());
      }
    }
    return contract.objectNamedAs(reference);
  }

  /** The same, or the only one. There must be one. */
  public Element objectFor(String reference) {
    return objectNamedAs(reference)
        .or(() -> contract.objectFor(reference))
        .orElseThrow(() -> contract.lacks(reference, OPTION + " OBJECT=TABLE"));
  }

  /** The table that the user has given for an object, if it exists. */
  public Optional<Table> tableFor(Element object) {
    return Optional.ofNullable(bound.get(key(object.name())));
  }

  /** Lets other objects' rules find a table, unless the user has given another for its object. */
  public void offer(Element object, Table table) {
    bound.putIfAbsent(key(object.name()), table);
  }

  /** It defines a new table. For one that exists, it says only how times are written. */
  public Optional<StructType> schemaFor(String table, boolean isNew) {
    ContractTypes types = new ContractTypes(contract, Optional.empty());
    Element object = objectFor(table);
    return Optional.of(
            isNew
                ? types.schema(object)
                : Schemas.filter(
                    types.types(object),
                    column ->
                        column.metadata().contains(Typing.FORMAT)
                            || column.metadata().contains(Typing.ZONE)))
        .filter(schema -> schema.size() > 0);
  }

  /** The object's columns for reading text, without limits: those are for the checks to judge. */
  public StructType types(Element object) {
    return new ContractTypes(contract, Optional.empty()).types(object);
  }

  /** Adds an object's rules to the checks of the table at {@code reference}. */
  public void addTo(CheckSuite suite, Element object, String reference) throws IOException {
    ContractTables others =
        new ContractTables() {
          @Override
          public Contract contract() {
            return contract;
          }

          @Override
          public Optional<Data> read(String name) throws IOException {
            Optional<Table> table = find(name, reference);
            return table.isEmpty()
                ? Optional.empty()
                : Optional.of(rows(table.get(), contract.object(name)));
          }
        };
    new ContractChecks(suite, object, others, context.clock()).addAll();
  }

  /** The table that was given for an object, or else the one of its name beside the checked one. */
  private Optional<Table> find(String name, String beside) throws IOException {
    for (Map.Entry<String, String> pair : options.get(CheckOptions.CONTRACT_TABLE)) {
      if (key(pair.getKey()).equals(key(name))) {
        return Optional.of(context.tables().get(pair.getValue(), options));
      }
    }
    String physical =
        contract.object(name).map(Element::name).orElse(name).replaceFirst(".*\\.", "");
    if (bound.containsKey(key(name)) || !physical.matches("[\\p{L}\\p{N}_ -]+")) {
      return Optional.ofNullable(bound.get(key(name)));
    }
    // Without the kind of a path, as in delta:lake/orders, since its neighbour may be of another.
    String table = beside.replaceFirst("^\\w+:(?!/)(?=.*/)", "").replaceFirst("/*(@v?\\d+)?$", "");
    boolean isInCatalog = table.matches("[\\w-]+:[^/]*\\.[^/]*");
    String sibling =
        table.replaceFirst(
            isInCatalog ? "[^.]+$" : "[^/:.]+(?=(\\.[^/]*)?$)", Matcher.quoteReplacement(physical));
    return sibling.equals(table) ? Optional.empty() : context.tables().find(sibling, options);
  }

  /** A file takes its object's types. Its rejects are for its own checks to report. */
  private Data rows(Table table, Optional<Element> object) throws IOException {
    SourceReader reader = new SourceReader(List.of(table), options, context.engine());
    return reader.isText() && object.isPresent()
        ? reader.read(Typing.of(types(object.get()), Typing.Match.SHARED))
        : reader.readAll();
  }
}
