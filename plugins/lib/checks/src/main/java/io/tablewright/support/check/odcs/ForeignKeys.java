package io.tablewright.support.check.odcs;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.tablewright.api.table.Data;
import io.tablewright.support.check.CheckSuite;
import io.tablewright.support.check.CheckSuite.Check;
import io.tablewright.support.check.Unrunnable;
import io.tablewright.support.contract.Element;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.sql.types.StructType;

/** The {@code relationships} of an object and of its properties. */
final class ForeignKeys {
  private final CheckSuite suite;
  private final Element object;
  private final ContractTables tables;

  ForeignKeys(CheckSuite suite, Element object, ContractTables tables) {
    this.suite = suite;
    this.object = object;
    this.tables = tables;
  }

  /** Takes the empty name for those of the object itself, which say where they start. */
  void addAll(Element owner, String property) throws IOException {
    for (Element relationship : owner.all("relationships")) {
      List<String> to = relationship.texts("to");
      if (property.isEmpty()) {
        add(relationship.texts("from").stream().map(ForeignKeys::property).collect(toList()), to);
      } else if (to.isEmpty()) {
        add(List.of(property), to);
      }
      for (String target : property.isEmpty() ? List.<String>of() : to) {
        add(List.of(property), List.of(target));
      }
    }
  }

  private void add(List<String> from, List<String> to) throws IOException {
    suite.add(
        String.join(", ", from) + " refers to " + String.join(", ", to),
        () -> {
          Set<String> parents = to.stream().map(ForeignKeys::object).collect(toSet());
          if (from.size() != to.size() || parents.size() != 1) {
            throw new Unrunnable("it must lead from some properties to as many of one object");
          }
          if (to.stream().anyMatch(reference -> reference.contains("#"))) {
            throw new Unrunnable("it leads into another contract");
          }
          StructType key = ContractChecks.columns(suite.table(), object, from);
          return check(
              key,
              parents.iterator().next(),
              to.stream().map(ForeignKeys::property).collect(toList()));
        });
  }

  private Check check(StructType key, String name, List<String> properties) {
    Optional<Element> known = tables.contract().object(name);
    return check -> {
      Data parent =
          known.equals(Optional.of(object))
              ? suite.table()
              : tables
                  .read(name)
                  .orElseThrow(
                      () ->
                          new Unrunnable(
                              "there is no table for "
                                  + name
                                  + "; pass --contract-table "
                                  + name
                                  + "=TABLE"));
      List<String> columns =
          properties.stream()
              .map(property -> known.map(other -> other.column(property)).orElse(property))
              .collect(toList());
      return suite
          .keys()
          .orphans(key, parent, ContractChecks.columns(parent, name, columns))
          .forbidden(check);
    };
  }

  /** A reference is {@code object.property}, or {@code schema/OBJECT/properties/PROPERTY}. */
  private static String object(String reference) {
    return reference.contains("/")
        ? reference.replaceFirst("(?s).*?\\bschema/([^/]+)/.*", "$1")
        : reference.substring(0, Math.max(0, reference.lastIndexOf('.')));
  }

  private static String property(String reference) {
    return reference.replaceFirst("(?s).*[./]", "");
  }
}
