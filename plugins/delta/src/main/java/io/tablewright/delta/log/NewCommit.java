package io.tablewright.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import io.delta.storage.S3SingleDriverLogStore;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.exchange.Guard;
import io.tablewright.support.storage.FileTree;
import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.StringWriter;
import java.time.Instant;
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
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A commit of whole files, to a table that has no {@link Definition#foreignFeature}. */
public final class NewCommit {
  private static final JsonFactory JSON =
      new JsonFactoryBuilder().enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN).build();

  /** What the table's history shows. */
  public enum Operation {
    CREATE("WRITE", "ErrorIfExists"),
    APPEND("WRITE", "Append"),
    OVERWRITE("WRITE", "Overwrite"),
    MERGE("MERGE", "");

    private final String word;
    private final String mode;

    Operation(String word, String mode) {
      this.word = word;
      this.mode = mode;
    }
  }

  private final Storage storage;
  private final Path table;
  private final Operation operation;
  private final Definition definition;
  private final String mark;
  private final List<AddedFile> added;
  private final List<String> actions = new ArrayList<>();
  private final long now = System.currentTimeMillis();

  /**
   * Adds files that lie in the table's folder already, by their paths from there.
   *
   * @param mark a text that the history shows as {@code userMetadata}
   */
  public NewCommit(
      Engine engine,
      Path table,
      Operation operation,
      Definition definition,
      Collection<String> files,
      String mark)
      throws IOException {
    this.storage = engine.storage();
    this.table = table;
    this.operation = operation;
    this.definition = definition;
    this.mark = mark;
    StructType stored = definition.storedSchema();
    List<StructField> indexed = definition.indexedColumns();
    this.added = storage.each(files, path -> new AddedFile(engine, table, path, stored, indexed));
  }

  /** Whether a table's store has a way to make a commit that no other writer can overwrite. */
  public static boolean suits(Storage storage, Path table) throws IOException {
    return isOnS3(table) || storage.hasRealFolders(table);
  }

  private static boolean isOnS3(Path table) {
    return String.valueOf(table.toUri().getScheme()).matches("s3[an]?");
  }

  /** Whether a commit after the version {@code base} has a mark. */
  public static boolean hasLanded(Storage storage, Path table, long base, String mark)
      throws IOException {
    for (long version = LogListing.of(storage, table).latest(); version > base; version--) {
      Path file = LogListing.commitFile(table, version);
      try (BufferedReader commit =
          new BufferedReader(new InputStreamReader(storage.fileSystem(file).open(file), UTF_8))) {
        if (commit.lines().limit(1).anyMatch(commitInfo -> commitInfo.contains(mark))) {
          return true;
        }
      } catch (FileNotFoundException cleanedUp) {
        break;
      }
    }
    return false;
  }

  public long rows() {
    return added.stream().mapToLong(file -> file.rows).sum();
  }

  /** Makes the definition the table's. */
  public void define() throws IOException {
    actions.add(json(Map.of("protocol", requireNonNull(definition.protocol()).fields())));
    actions.add(json(Map.of("metaData", definition.metadata(now))));
  }

  public void remove(Manifest files) throws IOException {
    List<String> partitionColumns = files.definition().storedPartitionColumns();
    for (DataFile file : files.files()) {
      Map<String, Object> remove = new LinkedHashMap<>();
      remove.put("path", file.uri());
      remove.put("deletionTimestamp", now);
      remove.put("dataChange", true);
      remove.put("extendedFileMetadata", true);
      remove.put("partitionValues", Manifest.partition(file, partitionColumns));
      remove.put("size", file.bytes());
      Optional.ofNullable(file.vector())
          .ifPresent(vector -> remove.put("deletionVector", vector.fields()));
      actions.add(json(Map.of("remove", remove)));
    }
  }

  /** Records a writer's id, for which Delta then takes no second commit. */
  public void inTransaction(String id) throws IOException {
    actions.add(json(Map.of("txn", Map.of("appId", id, "version", 0, "lastUpdated", now))));
  }

  /**
   * Commits as Delta does: by a rename that fails if the name is taken, or by its store for S3.
   *
   * @param drafts a folder that a run deletes when it takes over the lease. So once that run has
   *     seen that the commit is not in the log, it never will be
   * @return false if the version is taken. A store that retried the request may mean by this commit
   */
  public boolean writeAs(long version, Path drafts, Guard guard) throws IOException {
    Path file = LogListing.commitFile(table, version);
    Optional<FileStatus> previous =
        version == 0 ? Optional.empty() : storage.status(LogListing.commitFile(table, version - 1));
    List<String> lines =
        new ArrayList<>(List.of(json(Map.of("commitInfo", describe(version, previous)))));
    lines.addAll(actions);
    for (AddedFile add : added) {
      lines.add(json(Map.of("add", add.fields)));
    }
    if (isOnS3(table)) {
      guard.check();
      return putOnS3(file, lines);
    }
    Path draft = new Path(drafts, "." + file.getName() + "." + UUID.randomUUID() + ".tmp");
    FileSystem files = storage.fileSystem(file);
    try (OutputStream out = files.create(draft, false)) {
      if (previous.isPresent()) {
        storage.mirror(previous.get(), draft);
      }
      out.write((String.join("\n", lines) + "\n").getBytes(UTF_8));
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

  private boolean putOnS3(Path file, List<String> lines) throws IOException {
    try {
      new S3SingleDriverLogStore(storage.configuration())
          .write(file, lines.iterator(), false, storage.configuration());
      return true;
    } catch (java.nio.file.FileAlreadyExistsException
        | org.apache.hadoop.fs.FileAlreadyExistsException taken) {
      return false;
    }
  }

  private Map<String, Object> describe(long version, Optional<FileStatus> previous)
      throws IOException {
    Map<String, Object> info = new LinkedHashMap<>();
    if (definition.isSet("delta.enableInCommitTimestamps", false)) {
      Instant before =
          previous.isEmpty()
              ? null
              : JsonActions.read(storage, previous.get(), false).inCommitTimestamp;
      info.put("inCommitTimestamp", Math.max(now, before == null ? 0 : before.toEpochMilli() + 1));
    }
    info.put("timestamp", now);
    info.put("operation", operation.word);
    info.put(
        "operationParameters",
        operation.mode.isEmpty() ? Map.of() : Map.of("mode", operation.mode));
    if (version > 0) {
      info.put("readVersion", version - 1);
    }
    info.put("isolationLevel", "Serializable");
    info.put("isBlindAppend", operation == Operation.APPEND);
    info.put(
        "operationMetrics",
        Map.of(
            "numFiles", String.valueOf(added.size()),
            "numOutputRows", String.valueOf(rows()),
            "numOutputBytes", String.valueOf(added.stream().mapToLong(file -> file.bytes).sum())));
    info.put("userMetadata", mark);
    info.put("engineInfo", "Tablewright");
    return info;
  }

  /** Without Jackson's mapper, which takes longer to set up than a small append takes. */
  static String json(Map<String, ?> object) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(json, object);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
    if (value instanceof Map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> field : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(field.getKey().toString());
        write(json, field.getValue());
      }
      json.writeEndObject();
    } else if (value instanceof List) {
      json.writeStartArray();
      for (Object item : (List<?>) value) {
        write(json, item);
      }
      json.writeEndArray();
    } else {
      json.writeObject(value);
    }
  }
}
