package io.tablewright.support.parquet.read;

import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.SparkValues;
import io.tablewright.support.parquet.read.StoredColumn.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Puts the values of a nested column together from its leaves, as Spark's internal objects.
 *
 * <p>Each leaf has an entry for each value, and one for each NULL or empty list above it. For an
 * optional list of optional ints, the rows {@code [1, NULL]}, {@code []} and {@code NULL} have the
 * entries (repetition, definition): (0, 3) with the value 1, (1, 2), (0, 1) and (0, 0).
 */
final class NestedReader implements ColumnReader {
  private final FileColumns file;
  private final PageSource source;
  private final long groupRows;
  private final List<Leaf> leaves = new ArrayList<>();
  private final Part root;
  private final SparkValues packer;
  private long position;

  /** Opens a leaf's chunk. */
  @FunctionalInterface
  interface PageSource {
    PageReader of(StoredColumn leaf);
  }

  /** Takes one value from the leaves below it. */
  private interface Part {
    @Nullable Object read() throws IOException;
  }

  NestedReader(
      StoredColumn column, FileColumns file, DataType wanted, PageSource source, long groupRows)
      throws IOException {
    this.file = file;
    this.source = source;
    this.groupRows = groupRows;
    this.root = part(column, wanted);
    this.packer = new SparkValues(wanted);
  }

  @Override
  public long bytesPerRow() {
    return leaves.stream()
            .map(leaf -> leaf.chunk.pages)
            .mapToLong(pages -> pages.bytes() + 2L * Long.BYTES * pages.entries())
            .sum()
        / groupRows;
  }

  @Override
  public void read(long from, int count, Vector into) throws IOException {
    for (; position < from; position++) {
      for (Leaf leaf : leaves) {
        leaf.skipRow();
      }
    }
    for (; position < from + count; position++) {
      packer.add(root.read(), into);
    }
  }

  private Part part(StoredColumn column, DataType wanted) throws IOException {
    int start = leaves.size();
    Part present = present(column, SparkValues.internal(wanted));
    List<Leaf> own = List.copyOf(leaves.subList(start, leaves.size()));
    Leaf first = own.get(0);
    int definition = column.definition;
    return () -> first.definition() < definition ? skip(own) : present.read();
  }

  private static @Nullable Object skip(List<Leaf> leaves) throws IOException {
    for (Leaf leaf : leaves) {
      leaf.advance();
    }
    return null;
  }

  private Part present(StoredColumn column, DataType type) throws IOException {
    if (column.kind == Kind.LEAF) {
      // A column of NULLs has no type of its own, and stands for any.
      DataType flat =
          Vector.holds(type) || !(file.type(column) instanceof NullType)
              ? type
              : DataTypes.IntegerType;
      Leaf leaf =
          new Leaf(new ChunkPages(column, file, flat, source.of(column)), flat, column.definition);
      leaves.add(leaf);
      return leaf::take;
    }
    if (column.kind == Kind.STRUCT && type instanceof StructType) {
      return struct(column, (StructType) type);
    }
    if (column.kind == Kind.LIST && type instanceof ArrayType) {
      return collection(column, items -> items[0], ((ArrayType) type).elementType());
    }
    if (column.kind == Kind.MAP && type instanceof MapType) {
      MapType map = (MapType) type;
      return collection(
          column,
          items -> new ArrayBasedMapData(items[0], items[1]),
          map.keyType(),
          map.valueType());
    }
    throw file.mismatch(column, type);
  }

  private Part struct(StoredColumn column, StructType type) throws IOException {
    Map<Integer, Part> fields = new LinkedHashMap<>();
    for (int i = 0; i < type.size(); i++) {
      Optional<StoredColumn> child = column.child(type.apply(i));
      if (child.isPresent()) {
        fields.put(i, part(child.get(), type.apply(i).dataType()));
      }
    }
    if (fields.isEmpty()) {
      // Only a leaf tells whether the struct is there. Its value goes to a place past the end.
      StoredColumn any = column.children.get(0);
      fields.put(type.size(), part(any, file.type(any)));
    }
    int[] positions = fields.keySet().stream().mapToInt(Integer::intValue).toArray();
    Part[] parts = fields.values().toArray(new Part[0]);
    int size = type.size();
    return () -> {
      @Nullable Object[] values = new Object[size];
      for (int i = 0; i < parts.length; i++) {
        Object value = parts[i].read();
        if (positions[i] < size) {
          values[positions[i]] = value;
        }
      }
      return new GenericInternalRow(values);
    };
  }

  private Part collection(
      StoredColumn column, Function<ArrayData[], Object> make, DataType... types)
      throws IOException {
    int start = leaves.size();
    Part[] parts = new Part[types.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = part(column.children.get(i), types[i]);
    }
    List<Leaf> own = List.copyOf(leaves.subList(start, leaves.size()));
    Leaf first = own.get(0);
    List<List<@Nullable Object>> items = new ArrayList<>();
    while (items.size() < parts.length) {
      items.add(new ArrayList<>());
    }
    return () -> {
      boolean hasItem = first.definition() > column.definition;
      if (!hasItem) {
        skip(own);
      }
      for (; hasItem; hasItem = first.repetition() == column.repetition) {
        for (int i = 0; i < parts.length; i++) {
          items.get(i).add(parts[i].read());
        }
      }
      ArrayData[] arrays = new ArrayData[parts.length];
      for (int i = 0; i < arrays.length; i++) {
        arrays[i] = new GenericArrayData(items.get(i).toArray());
        items.get(i).clear();
      }
      return make.apply(arrays);
    };
  }

  /** A place among the entries of a leaf, which are decoded a page at a time. */
  private static final class Leaf {
    private final ChunkPages chunk;
    private final DataType type;
    private final SparkValues form;
    private final int present;
    private long unread;
    private int[] repetitions = new int[0];
    private int[] definitions = new int[0];
    private Vector values;
    private int entries;
    private int entry = -1;
    private int value;

    Leaf(ChunkPages chunk, DataType type, int present) throws IOException {
      this.chunk = chunk;
      this.type = type;
      this.form = new SparkValues(type);
      this.present = present;
      this.unread = chunk.pages.entries();
      this.values = new Vector(type);
      advance();
    }

    /** After the last entry it is 0, as a new row's would be. */
    int repetition() {
      return entry < entries ? repetitions[entry] : 0;
    }

    int definition() {
      PageReader.require(entry < entries, "a column ends before its rows do");
      return definitions[entry];
    }

    @Nullable Object take() throws IOException {
      Object taken = form.get(values, value++);
      advance();
      return taken;
    }

    void skipRow() throws IOException {
      do {
        value += definition() == present ? 1 : 0;
        advance();
      } while (repetition() > 0);
    }

    void advance() throws IOException {
      if (++entry < entries || unread <= 0) {
        return;
      }
      if (entries > 0) {
        chunk.nextPage();
      }
      while (chunk.entries() == 0) {
        chunk.nextPage();
      }
      entries = chunk.entries();
      unread -= entries;
      ChunkPages.Page page = chunk.load();
      repetitions = page.repetitions == null ? new int[entries] : page.repetitions.read(entries);
      definitions = page.definitions == null ? new int[entries] : page.definitions.read(entries);
      // A new one, as the row at hand may still refer to the last page's texts.
      values = new Vector(type);
      int stored = 0;
      for (int at = 0; at < entries; at++) {
        stored += definitions[at] == present ? 1 : 0;
      }
      page.values.read(stored, values);
      entry = 0;
      value = 0;
    }
  }
}
