package io.tablewright.delta.log;

import static java.util.stream.Collectors.toMap;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.parquet.StorageInputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/**
 * Reads the actions of a Parquet checkpoint or sidecar, from only the columns that a count needs.
 */
final class ParquetActions {
  private static final List<String> COLUMNS =
      List.of(
          "add.path",
          "add.size",
          "add.stats",
          "add.stats_parsed.numRecords",
          "add.deletionVector",
          "metaData.id",
          "metaData.name",
          "metaData.description",
          "metaData.schemaString",
          "metaData.partitionColumns",
          "metaData.configuration",
          "protocol",
          "sidecar.path",
          "txn.appId");

  private final Actions actions = new Actions();

  private ParquetActions() {}

  static Actions read(Storage storage, FileStatus file, boolean withPartitions) throws IOException {
    ParquetActions reader = new ParquetActions();
    forEach(storage, file, stored -> project(stored, "", withPartitions), reader::accept);
    return reader.actions;
  }

  /** Shows each row, with some of the file's columns, to {@code action}. */
  static void forEach(
      Storage storage, FileStatus file, Function<MessageType, List<Type>> columns, RowAction action)
      throws IOException {
    StorageInputFile input = new StorageInputFile(storage, file.getPath(), file.getLen());
    try (ParquetFileReader parquet =
        ParquetFileReader.open(input, HadoopReadOptions.builder(storage.configuration()).build())) {
      MessageType stored = parquet.getFileMetaData().getSchema();
      MessageType wanted = new MessageType(stored.getName(), columns.apply(stored));
      parquet.setRequestedSchema(wanted);
      for (PageReadStore rows = parquet.readNextRowGroup();
          rows != null;
          rows = parquet.readNextRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(wanted, stored)
                .getRecordReader(rows, new GroupRecordConverter(wanted));
        for (long i = 0; i < rows.getRowCount(); i++) {
          action.accept(records.read());
        }
      }
    } catch (RuntimeException malformed) {
      throw TablewrightException.failed(input, "it is damaged", "Restore it from a copy")
          .causedBy(malformed);
    }
  }

  interface RowAction {
    void accept(Group row) throws IOException;
  }

  private static List<Type> project(GroupType group, String prefix, boolean withPartitions) {
    List<Type> kept = new ArrayList<>();
    for (Type field : group.getFields()) {
      String path = prefix + field.getName();
      if (COLUMNS.contains(path) || (withPartitions && path.equals("add.partitionValues"))) {
        kept.add(field);
      } else if (!field.isPrimitive()) {
        List<Type> inner = project(field.asGroupType(), path + ".", withPartitions);
        if (!inner.isEmpty()) {
          kept.add(field.asGroupType().withNewFields(inner));
        }
      }
    }
    return kept;
  }

  private void accept(Group row) {
    if (has(row, "add") && has(row.getGroup("add", 0), "path")) {
      actions.adds.add(
          dataFile(row.getGroup("add", 0))
              .inPartition(map(row.getGroup("add", 0), "partitionValues")));
    }
    if (has(row, "sidecar")) {
      actions.sidecars.add(DataFile.decode(text(row.getGroup("sidecar", 0), "path")));
    }
    if (has(row, "metaData")) {
      Group metadata = row.getGroup("metaData", 0);
      actions.tableId = text(metadata, "id");
      actions.labels =
          Definition.LABELS.stream()
              .filter(label -> has(metadata, label))
              .collect(toMap(label -> label, label -> text(metadata, label)));
      actions.schema = text(metadata, "schemaString");
      actions.partitionColumns = texts(metadata, "partitionColumns");
      actions.properties = map(metadata, "configuration");
    }
    if (has(row, "txn")) {
      actions.transactions.add(text(row.getGroup("txn", 0), "appId"));
    }
    if (has(row, "protocol")) {
      Group protocol = row.getGroup("protocol", 0);
      actions.protocol =
          Protocol.of(
              number(protocol, "minReaderVersion"),
              number(protocol, "minWriterVersion"),
              texts(protocol, "readerFeatures"),
              texts(protocol, "writerFeatures"));
    }
  }

  private static DataFile dataFile(Group add) {
    long records =
        has(add, "stats_parsed")
            ? number(add.getGroup("stats_parsed", 0), "numRecords")
            : DataFile.UNKNOWN;
    if (records == DataFile.UNKNOWN) {
      char[] stats = text(add, "stats").toCharArray();
      records = JsonActions.records(stats, 0, stats.length);
    }
    // Some writers store an absent vector as a group of empty fields.
    if (!has(add, "deletionVector")
        || text(add.getGroup("deletionVector", 0), "storageType").isEmpty()) {
      return DataFile.of(text(add, "path"), null, number(add, "size"), records);
    }
    Group vector = add.getGroup("deletionVector", 0);
    DeletionVector deleted =
        DeletionVector.of(
            text(vector, "storageType"),
            text(vector, "pathOrInlineDv"),
            number(vector, "offset"),
            number(vector, "sizeInBytes"),
            vector.getLong("cardinality", 0));
    return DataFile.of(text(add, "path"), deleted, number(add, "size"), records);
  }

  /** A map field, without the entries whose value is null. */
  static Map<String, String> map(Group group, String field) {
    if (!has(group, field)) {
      return Map.of();
    }
    Group map = group.getGroup(field, 0);
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < map.getFieldRepetitionCount(0); i++) {
      Group entry = map.getGroup(0, i);
      if (entry.getFieldRepetitionCount(1) > 0) {
        values.put(entry.getString(0, 0), entry.getString(1, 0));
      }
    }
    return values;
  }

  static boolean has(Group group, String field) {
    return group.getType().containsField(field) && group.getFieldRepetitionCount(field) > 0;
  }

  private static String text(Group group, String field) {
    return has(group, field) ? group.getString(field, 0) : "";
  }

  /** An integer field, whether it has 32 or 64 bits. */
  private static long number(Group group, String field) {
    return has(group, field)
        ? Long.parseLong(group.getValueToString(group.getType().getFieldIndex(field), 0))
        : DataFile.UNKNOWN;
  }

  /** The texts in a list, in order, however its writer nests them. */
  static List<String> texts(Group group, String field) {
    List<String> texts = new ArrayList<>();
    for (int i = 0; has(group, field) && i < group.getFieldRepetitionCount(field); i++) {
      if (group.getType().getType(field).isPrimitive()) {
        texts.add(group.getString(field, i));
      } else {
        Group inner = group.getGroup(field, i);
        inner.getType().getFields().forEach(child -> texts.addAll(texts(inner, child.getName())));
      }
    }
    return texts;
  }
}
