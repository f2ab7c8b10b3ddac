package io.tablewright.support.parquet.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.batch.Batch;
import io.tablewright.api.batch.Vector;
import io.tablewright.support.column.ColumnNames;
import io.tablewright.support.column.DeclaredType;
import io.tablewright.support.column.VectorValues;
import io.tablewright.support.parquet.FooterNotes;
import io.tablewright.support.storage.PartitionValues;
import io.tablewright.support.storage.Partitions;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns whose values name a table's subfolders. */
final class Partitioning implements Serializable {
  private static final long serialVersionUID = 1;

  private final StructType schema;
  private final List<Integer> keys;
  private final ZoneId zone;
  private final Map<String, String> notes;

  private Partitioning(
      StructType schema, List<Integer> keys, ZoneId zone, Map<String, String> notes) {
    this.notes = notes;
    this.schema = schema;
    this.keys = keys;
    this.zone = zone;
  }

  static Partitioning of(StructType schema, List<String> names, ZoneId zone) {
    List<String> columns = List.of(schema.fieldNames());
    List<Integer> keys = new ArrayList<>();
    for (String name : names) {
      int key = ColumnNames.indexOf(schema, name);
      if (key < 0) {
        throw refuse("there is no column " + name, "Choose from " + columns);
      }
      if (!Vector.holds(schema.apply(key).dataType())) {
        throw refuse("a folder's name cannot hold the values of " + name, "Choose another column");
      }

      if (keys.contains(key)) {
        throw refuse(name + " is named twice", "Name it once");
      }
      keys.add(key);
    }
    if (!keys.isEmpty() && keys.size() == columns.size()) {
      throw refuse("no column is left for the files", "Partition by fewer columns");
    }
    return new Partitioning(schema, keys, zone, Map.of());
  }

  /** For the one file that stands for no rows, and so lies in no partition. */
  Partitioning none() {
    return new Partitioning(schema, List.of(), zone, FooterNotes.ofEmpty(keyFields()));
  }

  /** What each file's footer records. */
  Map<String, String> footer() {
    Map<String, String> footer = new HashMap<>(notes);
    footer.putAll(FooterNotes.of(schema, keyFields(), zone));
    return footer;
  }

  List<StructField> keyFields() {
    return keys.stream().map(key -> schema.fields()[key]).collect(toList());
  }

  /** The positions of the columns that go into the files. */
  int[] stored() {
    return IntStream.range(0, schema.size()).filter(index -> !keys.contains(index)).toArray();
  }

  StructType storedSchema() {
    return new StructType(
        IntStream.of(stored())
            .mapToObj(index -> DeclaredType.storable(schema.fields()[index]))
            .toArray(StructField[]::new));
  }

  /** The subfolder that a row belongs in, with a slash at its end. */
  String folderOf(Batch batch, int row) {
    StringBuilder folder = new StringBuilder();
    for (int key : keys) {
      StructField field = schema.fields()[key];
      folder.append(Partitions.escapeName(field.name())).append('=');
      folder.append(name(field, batch.column(key), row)).append('/');
    }
    return folder.toString();
  }

  /** For each row, a number from 0 on. Rows with one number belong in one subfolder. */
  int[] groups(Batch batch) {
    int[] groups = new int[batch.rows()];
    int[] all = IntStream.range(0, groups.length).toArray();
    int[] unused = new int[groups.length];
    for (int key : keys) {
      Vector values = batch.column(key);
      int[] ids = new int[groups.length];
      new Dictionary(schema.apply(key).dataType()).encode(values, all, all.length, ids, unused);
      Vector pairs = new Vector(DataTypes.LongType);
      for (int row : all) {
        pairs.add((long) groups[row] << Integer.SIZE | (values.isNull(row) ? 0 : ids[row] + 1));
      }
      new Dictionary(DataTypes.LongType).encode(pairs, all, all.length, groups, unused);
    }
    return groups;
  }

  /** Refuses a value that would be read back as another. */
  private String name(StructField field, Vector values, int row) {
    Object value = VectorValues.get(values, row, field.dataType());
    if (value == null) {
      return Partitions.NULL;
    }
    String text = PartitionValues.print(value, zone);
    boolean isNull = text.isEmpty() || text.equals(Partitions.NULL);
    boolean isNoText =
        text.indexOf('\uFFFD') >= 0
            && !Arrays.equals(
                text.getBytes(UTF_8),
                Arrays.copyOfRange(values.bytes(), values.start(row), values.end(row)));
    if (isNull || isNoText) {
      throw TablewrightException.refused(
          "the partition column " + field.name(),
          isNull
              ? "it holds '" + text + "', which would be read back as NULL"
              : "it holds bytes that are not UTF-8, which a folder's name cannot keep",
          "Replace that value, or partition by another column");
    }
    return Partitions.escape(text);
  }

  private static TablewrightException refuse(String cause, String remedy) {
    return TablewrightException.invalid("--partition-by", cause, remedy);
  }
}
