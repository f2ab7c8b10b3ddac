package io.tablewright.delta.log;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.workspace.FileTree;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A commit of whole files to a table that {@link Manifest#takesPlainCommits}. */
public final class NewCommit {
  static final JsonFactory JSON =
      new JsonFactoryBuilder()
          .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
          .rootValueSeparator("")
          .build();

  /** What the table's history shows. */
  public enum Operation {
    CREATE("WRITE", Map.of("mode", "ErrorIfExists")),
    APPEND("WRITE", Map.of("mode", "Append")),
    OVERWRITE("WRITE", Map.of("mode", "Overwrite")),
    MERGE("MERGE", Map.of());

    private final String word;

    @SuppressWarnings("ImmutableEnumChecker") // It is.
    private final Map<String, String> parameters;

    Operation(String word, Map<String, String> parameters) {
      this.word = word;
      this.parameters = parameters;
    }
  }

  private final Storage storage;
  private final Path table;
  private final Operation operation;
  private final StructType schema;
  private final List<AddedFile> added;
  private final List<Map.Entry<String, Fields>> others = new ArrayList<>();
  private final long now = System.currentTimeMillis();
  private @Nullable String mark;
  private Path drafts;
  private Guard guard = () -> {};

  /** Adds files that lie in the table's folder already, by their paths from there. */
  public NewCommit(
      Storage storage, Path table, Operation operation, StructType schema, Collection<String> files)
      throws IOException {
    this.storage = storage;
    this.table = table;
    this.operation = operation;
    this.schema = schema;
    this.drafts = new Path(table, LogListing.FOLDER);
    this.added = storage.each(files, path -> new AddedFile(storage, table, path, schema));
  }

  /** Refuses files that do not hold just the rows that were written. */
  public NewCommit holding(long rows) throws IOException {
    if (rows() != rows) {
      throw new IOException("The new files hold " + rows() + " rows rather than " + rows);
    }
    return this;
  }

  /** For the first commit of a table. */
  public NewCommit defining(List<String> partitionColumns) {
    with(
        "protocol",
        json -> {
          json.writeNumberField("minReaderVersion", 1);
          json.writeNumberField("minWriterVersion", Protocol.PLAIN_WRITER_VERSION);
        });
    return with(
        "metaData",
        json -> {
          json.writeStringField("id", UUID.randomUUID().toString());
          json.writeObjectFieldStart("format");
          json.writeStringField("provider", "parquet");
          writeValues(json, "options", Map.of());
          json.writeEndObject();
          json.writeStringField("schemaString", schema.json());
          json.writeFieldName("partitionColumns");
          json.writeArray(partitionColumns.toArray(new String[0]), 0, partitionColumns.size());
          writeValues(json, "configuration", Map.of());
          json.writeNumberField("createdTime", now);
        });
  }

  public NewCommit removing(Manifest files) {
    for (DataFile file : files.files()) {
      Map<String, @Nullable String> partition = new LinkedHashMap<>();
      files.partitionColumns().forEach(key -> partition.put(key, file.partition().get(key)));
      with(
          "remove",
          json -> {
            json.writeStringField("path", file.uri());
            json.writeNumberField("deletionTimestamp", now);
            json.writeBooleanField("dataChange", true);
            json.writeBooleanField("extendedFileMetadata", true);
            writeValues(json, "partitionValues", partition);
            json.writeNumberField("size", file.bytes());
          });
    }
    return this;
  }

  /** Records a writer's id, for which Delta then takes no second commit. */
  public NewCommit inTransaction(String id) {
    return with(
        "txn",
        json -> {
          json.writeStringField("appId", id);
          json.writeNumberField("version", 0);
          json.writeNumberField("lastUpdated", now);
        });
  }

  /** With a text that the history shows as {@code userMetadata}. */
  public NewCommit marked(String text) {
    mark = text;
    return this;
  }

  /**
   * Drafts the commit in a folder that a run deletes when it takes over the lease. So once that run
   * has seen that the commit is not in the log, it never will be.
   */
  public NewCommit fencedBy(Path folder, Guard lease) {
    drafts = folder;
    guard = lease;
    return this;
  }

  /**
   * Commits as Delta does on HDFS and Azure, by a rename that fails if the name is taken.
   *
   * @return false if the version is taken. A store that retried the request may mean by this
   *     commit.
   */
  public boolean writeAs(long version) throws IOException {
    Path file = LogListing.commitFile(table, version);
    Path draft = new Path(drafts, "." + file.getName() + "." + UUID.randomUUID() + ".tmp");
    FileSystem files = storage.fileSystem(file);
    try (JsonGenerator json = JSON.createGenerator((OutputStream) files.create(draft, false))) {
      Optional<FileStatus> previous =
          version == 0
              ? Optional.empty()
              : storage.status(LogListing.commitFile(table, version - 1));
      if (previous.isPresent()) {
        storage.mirror(previous.get(), draft);
      }
      writeLine(json, "commitInfo", info -> describe(info, version));
      for (Map.Entry<String, Fields> action : others) {
        writeLine(json, action.getKey(), action.getValue());
      }
      for (AddedFile add : added) {
        writeLine(json, "add", add::writeTo);
      }
    }
    guard.check();
    if (files.rename(draft, file)) {
      return true;
    }
    FileTree.delete(storage, draft);
    if (!FileTree.exists(storage, file)) {
      throw new IOException(Storage.display(file) + " cannot be made");
    }
    return false;
  }

  private void describe(JsonGenerator json, long version) throws IOException {
    json.writeNumberField("timestamp", now);
    json.writeStringField("operation", operation.word);
    writeValues(json, "operationParameters", operation.parameters);
    if (version > 0) {
      json.writeNumberField("readVersion", version - 1);
    }
    json.writeStringField("isolationLevel", "Serializable");
    json.writeBooleanField("isBlindAppend", operation == Operation.APPEND);
    writeValues(
        json,
        "operationMetrics",
        Map.of(
            "numFiles", String.valueOf(added.size()),
            "numOutputRows", String.valueOf(rows()),
            "numOutputBytes", String.valueOf(added.stream().mapToLong(AddedFile::bytes).sum())));
    if (mark != null) {
      json.writeStringField("userMetadata", mark);
    }
    json.writeStringField("engineInfo", "Tablewright");
  }

  private long rows() {
    return added.stream().mapToLong(AddedFile::rows).sum();
  }

  private NewCommit with(String action, Fields fields) {
    others.add(Map.entry(action, fields));
    return this;
  }

  private static void writeLine(JsonGenerator json, String action, Fields fields)
      throws IOException {
    json.writeStartObject();
    json.writeObjectFieldStart(action);
    fields.writeTo(json);
    json.writeEndObject();
    json.writeEndObject();
    json.writeRaw('\n');
  }

  /** An object of texts, numbers and nulls. */
  static void writeValues(JsonGenerator json, String name, Map<String, ?> values)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (Map.Entry<String, ?> value : values.entrySet()) {
      json.writeObjectField(value.getKey(), value.getValue());
    }
    json.writeEndObject();
  }

  private interface Fields {
    void writeTo(JsonGenerator json) throws IOException;
  }
}
