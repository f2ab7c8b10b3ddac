package io.tablewright.support.contract;

import static java.util.stream.Collectors.joining;

import io.tablewright.api.TablewrightException;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.Excerpts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A data contract in the Open Data Contract Standard, version 3. */
public final class Contract {
  private static final Pattern KIND =
      Pattern.compile("\\bkind[\"']?\\s*:\\s*[\"']?DataContract\\b");

  /** Contracts that are written by hand often begin with just their schema. */
  private static final Pattern OUTLINE = Pattern.compile("(?m)^(apiVersion:|schema:\\s*$)");

  /** What a file's name has after its table's. */
  private static final Pattern ENDING =
      Pattern.compile(
          "(?i)(\\.(csv|tsv|txt|xls[xm]?|(nd)?jsonl?|parquet|orc|avro|gz|bz2|zst|zip))*/*(@v?\\d+)?$");

  private final String source;
  private final Element root;

  private Contract(String source, Element root) {
    this.source = source;
    this.root = root;
  }

  /** Whether a text is meant as a contract, and not as a schema of another form. */
  public static boolean isOne(String text) {
    return KIND.matcher(text).find() || OUTLINE.matcher(text).find();
  }

  /** Takes a name for messages, and the YAML or JSON. */
  public static Contract parse(String source, String text) {
    Element root = new Element(YamlTree.parse(source, text));
    if (root.all("schema").isEmpty() || !root.text("apiVersion").matches("|[vV]?3(\\..*)?")) {
      throw TablewrightException.invalid(
          source,
          "it has no schema in version 3 of the Open Data Contract Standard",
          "Give it apiVersion: v3.1.0, and list its tables under schema");
    }
    for (Element object : root.all("schema")) {
      if (object.name().isEmpty()
          || object.properties().stream().anyMatch(column -> column.name().isEmpty())) {
        throw TablewrightException.invalid(
            source,
            "an object or a property in its schema has no name",
            "Write each as - name: NAME");
      }
    }
    return new Contract(source, root);
  }

  public String source() {
    return source;
  }

  public Element root() {
    return root;
  }

  /** Its tables. */
  public List<Element> objects() {
    return root.all("schema");
  }

  /** The object of a name, a physical name or an id. */
  public Optional<Element> object(String name) {
    return objects().stream().filter(object -> object.isCalled(name)).findFirst();
  }

  /**
   * The object that has the name of a table, such as {@code lake/orders} or {@code pg:erp.orders}.
   */
  public Optional<Element> objectNamedAs(String table) {
    String path = ENDING.matcher(table).replaceFirst("");
    String name = path.replaceFirst("(?s).*[/:]", "");
    // The longest name first, as sales.orders and archive.orders may both be there.
    for (String rest = name; ; rest = rest.substring(rest.indexOf('.') + 1)) {
      Optional<Element> object = object(rest);
      if (object.isPresent() || !rest.contains(".")) {
        String last = "." + ColumnNames.key(rest);
        return object.or(
            () ->
                objects().stream()
                    .filter(other -> ColumnNames.key(other.name()).endsWith(last))
                    .findFirst());
      }
    }
  }

  /** The object for a table: the one of its name, or the only one. */
  public Optional<Element> objectFor(String table) {
    return objects().size() == 1 ? Optional.of(objects().get(0)) : objectNamedAs(table);
  }

  /** The error for a table that no object is for, with the option that picks one. */
  public TablewrightException lacks(String table, String option) {
    String names = objects().stream().map(Element::name).collect(joining(", "));
    return TablewrightException.invalid(
        source,
        "none of its objects is named as " + table,
        "Pick one of " + Excerpts.of(names) + " with " + option);
  }

  /** A contract's regular expression, which ECMA-262 defines, for {@link Matcher#find}. */
  public static Pattern pattern(String expression) {
    // In Java, a $ outside brackets would also match before a last line break.
    return Pattern.compile(
        Pattern.compile("\\\\.|\\[(?:\\\\.|[^\\]\\\\])*+]|\\$", Pattern.DOTALL)
            .matcher(expression)
            .replaceAll(part -> part.group().equals("$") ? "\\\\z" : "$0"));
  }
}
