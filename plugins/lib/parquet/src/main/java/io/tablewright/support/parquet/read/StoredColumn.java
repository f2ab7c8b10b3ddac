package io.tablewright.support.parquet.read;

import io.tablewright.support.parquet.FooterNotes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.spark.sql.types.StructField;

/**
 * A column of a file, or a part of one. Parquet has several forms of lists and maps, which all come
 * to one shape here.
 */
final class StoredColumn {

  enum Kind {
    LEAF,
    STRUCT,
    /** Its one child is the item. */
    LIST,
    /** Its children are the key and the value. */
    MAP
  }

  final Kind kind;
  final SchemaElement element;
  final List<StoredColumn> children;

  /** The definition level from which it is not NULL. One more, and a list has items. */
  final int definition;

  /** The repetition level of a list's further items, and the greatest of a leaf. */
  final int repetition;

  /** A leaf's place within a row group. */
  final int chunk;

  private StoredColumn(
      Kind kind, Node node, List<StoredColumn> children, int definition, int repetition) {
    this.kind = kind;
    this.element = node.element;
    this.children = children;
    this.definition = definition;
    this.repetition = repetition;
    this.chunk = node.chunk;
  }

  /** The struct of all columns, from the schema's tree, listed depth first. */
  static StoredColumn root(List<SchemaElement> schema) {
    Node root = new Node(schema.iterator(), new AtomicInteger());
    return new StoredColumn(Kind.STRUCT, root, shapes(root.children, 0, 0), 0, 0);
  }

  private static List<StoredColumn> shapes(List<Node> nodes, int definition, int repetition) {
    List<StoredColumn> columns = new ArrayList<>();
    for (Node node : nodes) {
      if (node.is(FieldRepetitionType.REPEATED)) {
        List<StoredColumn> item = List.of(shape(node, definition + 1, repetition + 1));
        columns.add(new StoredColumn(Kind.LIST, node, item, definition, repetition + 1));
      } else {
        int level = definition + (node.is(FieldRepetitionType.OPTIONAL) ? 1 : 0);
        columns.add(shape(node, level, repetition));
      }
    }
    return columns;
  }

  private static StoredColumn shape(Node node, int definition, int repetition) {
    if (node.isLeaf()) {
      return new StoredColumn(Kind.LEAF, node, List.of(), definition, repetition);
    }
    if (!node.isCollection()) {
      return new StoredColumn(
          Kind.STRUCT, node, shapes(node.children, definition, repetition), definition, repetition);
    }
    Node repeated = node.children.get(0);
    boolean isMap = !node.isList() && repeated.children.size() == 2;
    // The format's rules for lists that were written before it had a standard form.
    boolean isItself =
        !isMap
            && (repeated.children.size() != 1
                || repeated.children.get(0).is(FieldRepetitionType.REPEATED)
                || List.of("array", node.element.getName() + "_tuple")
                    .contains(repeated.element.getName()));
    List<StoredColumn> parts =
        isItself
            ? List.of(shape(repeated, definition + 1, repetition + 1))
            : shapes(repeated.children, definition + 1, repetition + 1);
    return new StoredColumn(isMap ? Kind.MAP : Kind.LIST, node, parts, definition, repetition + 1);
  }

  String name() {
    return element.getName();
  }

  /** The child of a struct that holds a field: by its id, else its spelling, else its name. */
  Optional<StoredColumn> child(StructField field) {
    if (field.metadata().contains(FooterNotes.FIELD_ID)) {
      long id = field.metadata().getLong(FooterNotes.FIELD_ID);
      if (children.stream().anyMatch(child -> child.element.isSetField_id())) {
        return find(child -> child.element.isSetField_id() && child.element.getField_id() == id);
      }
    }
    return find(child -> child.name().equals(field.name()))
        .or(() -> find(child -> child.name().equalsIgnoreCase(field.name())));
  }

  private Optional<StoredColumn> find(Predicate<StoredColumn> test) {
    for (StoredColumn child : children) {
      if (test.test(child)) {
        return Optional.of(child);
      }
    }
    return Optional.empty();
  }

  /** A part of the schema as the footer has it. */
  private static final class Node {
    final SchemaElement element;
    final List<Node> children = new ArrayList<>();
    final int chunk;

    Node(Iterator<SchemaElement> rest, AtomicInteger leaves) {
      element = rest.next();
      chunk = isLeaf() ? leaves.getAndIncrement() : -1;
      while (children.size() < element.getNum_children()) {
        children.add(new Node(rest, leaves));
      }
    }

    boolean isLeaf() {
      return element.isSetType() && element.getNum_children() == 0;
    }

    boolean is(FieldRepetitionType repetition) {
      return element.getRepetition_type() == repetition;
    }

    boolean isList() {
      return element.getConverted_type() == ConvertedType.LIST
          || (element.isSetLogicalType() && element.getLogicalType().isSetLIST());
    }

    boolean isCollection() {
      boolean isMap =
          element.getConverted_type() == ConvertedType.MAP
              || element.getConverted_type() == ConvertedType.MAP_KEY_VALUE
              || (element.isSetLogicalType() && element.getLogicalType().isSetMAP());
      return (isList() || isMap)
          && children.size() == 1
          && children.get(0).is(FieldRepetitionType.REPEATED);
    }
  }
}
