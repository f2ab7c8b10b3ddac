package io.tablewright.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * Actions as the rows of a checkpoint, and back. In between they are as a commit's JSON has them.
 */
final class CheckpointRows {
  private static final String FILE =
      "TEXT path; MAP partitionValues; int64 size; boolean dataChange; MAP tags;"
          + " group deletionVector { TEXT storageType; TEXT pathOrInlineDv; int32 offset;"
          + " int32 sizeInBytes; int64 cardinality; int64 maxRowIndex; }";

  static final MessageType SCHEMA =
      schema(
          "group txn { TEXT appId; int64 version; int64 lastUpdated; }"
              + (" group add { "
                  + FILE
                  + " int64 modificationTime; TEXT stats; TEXT clusteringProvider; }")
              + (" group remove { "
                  + FILE
                  + " int64 deletionTimestamp; boolean extendedFileMetadata; }")
              + " group metaData { TEXT id; TEXT name; TEXT description;"
              + " group format { TEXT provider; MAP options; } TEXT schemaString;"
              + " LIST partitionColumns; MAP configuration; int64 createdTime; }"
              + " group protocol { int32 minReaderVersion; int32 minWriterVersion;"
              + " LIST readerFeatures; LIST writerFeatures; }"
              + " group domainMetadata { TEXT domain; TEXT configuration; boolean removed; }");

  private CheckpointRows() {}

  private static MessageType schema(String outline) {
    String columns =
        outline
            .replaceAll("\\b(group|int32|int64|boolean) ", "optional $1 ")
            .replaceAll("TEXT (\\w+);", "optional binary $1 (STRING);")
            .replaceAll(
                "MAP (\\w+);",
                "optional group $1 (MAP) { repeated group key_value {"
                    + " required binary key (STRING); optional binary value (STRING); } }")
            .replaceAll(
                "LIST (\\w+);",
                "optional group $1 (LIST) { repeated group list { optional binary element (STRING); } }");
    return MessageTypeParser.parseMessageType("message checkpoint { " + columns + " }");
  }

  /** The fields of {@code wanted} that a row of any writer's checkpoint has. */
  static ObjectNode toJson(Group row, GroupType wanted) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (Type field : wanted.getFields()) {
      String name = field.getName();
      if (!ParquetActions.has(row, name)) {
        continue;
      }
      if (field.isPrimitive()) {
        boolean isText = field.getLogicalTypeAnnotation() != null;
        json.put(
            name,
            isText
                ? row.getString(name, 0)
                : row.getValueToString(row.getType().getFieldIndex(name), 0));
      } else if (is(field, LogicalTypeAnnotation.mapType())) {
        ObjectNode map = json.putObject(name);
        Group entries = row.getGroup(name, 0);
        for (int i = 0; i < entries.getFieldRepetitionCount(0); i++) {
          Group entry = entries.getGroup(0, i);
          map.put(
              entry.getString(0, 0),
              entry.getFieldRepetitionCount(1) > 0 ? entry.getString(1, 0) : null);
        }
      } else if (is(field, LogicalTypeAnnotation.listType())) {
        ParquetActions.texts(row, name).forEach(json.putArray(name)::add);
      } else {
        json.set(name, toJson(row.getGroup(name, 0), field.asGroupType()));
      }
    }
    return json;
  }

  static Group fill(Group row, JsonNode json) {
    for (Type field : row.getType().getFields()) {
      String name = field.getName();
      JsonNode value = json.path(name);
      if (value.isMissingNode() || value.isNull()) {
        continue;
      }
      if (field.isPrimitive()) {
        add(row, field.asPrimitiveType(), value);
      } else if (is(field, LogicalTypeAnnotation.mapType())) {
        Group map = row.addGroup(name);
        value
            .fieldNames()
            .forEachRemaining(
                key ->
                    fill(
                        map.addGroup(0),
                        JsonNodeFactory.instance
                            .objectNode()
                            .put("key", key)
                            .set("value", value.get(key))));
      } else if (is(field, LogicalTypeAnnotation.listType())) {
        Group list = row.addGroup(name);
        value.forEach(item -> list.addGroup(0).add(0, item.asText()));
      } else {
        fill(row.addGroup(name), value);
      }
    }
    return row;
  }

  private static void add(Group row, PrimitiveType field, JsonNode value) {
    switch (field.getPrimitiveTypeName()) {
      case INT32:
        row.add(field.getName(), value.asInt());
        break;
      case INT64:
        row.add(field.getName(), value.asLong());
        break;
      case BOOLEAN:
        row.add(field.getName(), value.asBoolean());
        break;
      default:
        row.add(field.getName(), value.asText());
    }
  }

  private static boolean is(Type field, LogicalTypeAnnotation annotation) {
    return annotation.equals(field.getLogicalTypeAnnotation());
  }
}
