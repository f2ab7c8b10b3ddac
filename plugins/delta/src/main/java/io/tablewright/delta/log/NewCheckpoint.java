package io.tablewright.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.parquet.StreamOutputFile;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.catalyst.util.IntervalUtils;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Sums up a log in a checkpoint, and deletes the log files that have expired. It goes through the
 * actions from the newest back, and keeps the first that it meets of each file, writer or domain.
 */
public final class NewCheckpoint {
  private final Storage storage;
  private final LogListing log;
  private final long tombstonesSince;
  private final ObjectReader json = new ObjectMapper().readerFor(JsonNode.class);
  private final Set<String> seen = new HashSet<>();
  private long rows;

  private NewCheckpoint(Storage storage, LogListing log, long tombstonesSince) {
    this.storage = storage;
    this.log = log;
    this.tombstonesSince = tombstonesSince;
  }

  /** Whether a version is one after which Delta would write a checkpoint. */
  public static boolean isDue(Definition table, long version) {
    // Such a table has its statistics in a form that only Delta writes.
    return table.isSet("delta.checkpoint.writeStatsAsJson", true)
        && version > 0
        && version
                % Long.parseLong(table.properties().getOrDefault("delta.checkpointInterval", "10"))
            == 0;
  }

  public static void write(Storage storage, Path table, Definition definition, long version)
      throws IOException {
    LogListing log = LogListing.of(storage, table);
    log.requireRebuildable(version);
    NewCheckpoint checkpoint =
        new NewCheckpoint(
            storage, log, expiry(definition, "delta.deletedFileRetentionDuration", 7));
    FileStatus commit = requireNonNull(log.commits().get(version));
    Path folder = commit.getPath().getParent();
    Path file =
        new Path(folder, commit.getPath().getName().replace(".json", ".checkpoint.parquet"));
    Path draft = new Path(folder, "." + UUID.randomUUID() + ".tmp");
    boolean isMade;
    try {
      isMade =
          storage.create(
              file,
              draft,
              out -> {
                storage.mirror(commit, draft);
                checkpoint.writeTo(out, version);
              });
    } finally {
      FileTree.delete(storage, draft);
    }
    if (isMade) {
      Path last = new Path(folder, "_last_checkpoint");
      storage.replace(
          last,
          out ->
              out.write(
                  NewCommit.json(Map.of("version", version, "size", checkpoint.rows))
                      .getBytes(UTF_8)));
      storage.mirror(commit, last);
    }
    if (definition.isSet("delta.enableExpiredLogCleanup", true)) {
      checkpoint.deleteExpired(folder, expiry(definition, "delta.logRetentionDuration", 30));
    }
  }

  /** The time before which something that a property keeps has expired. */
  private static long expiry(Definition table, String property, int defaultDays) {
    Duration kept = Duration.ofDays(defaultDays);
    String given = table.properties().get(property);
    if (given != null) {
      CalendarInterval interval = IntervalUtils.stringToInterval(UTF8String.fromString(given));
      kept =
          Duration.ofDays(31L * interval.months + interval.days)
              .plus(interval.microseconds, ChronoUnit.MICROS);
    }
    return System.currentTimeMillis() - kept.toMillis();
  }

  private void writeTo(FSDataOutputStream out, long version) throws IOException {
    Map.Entry<Long, List<List<FileStatus>>> last = log.checkpoints().lowerEntry(version);
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new StreamOutputFile(out))
            .withConf(new Configuration(false))
            .withType(CheckpointRows.SCHEMA)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (long at = version; at > (last == null ? -1 : last.getKey()); at--) {
        copy(requireNonNull(log.commits().get(at)), writer);
      }
      for (FileStatus part : last == null ? List.<FileStatus>of() : last.getValue().get(0)) {
        copy(part, writer);
      }
    }
    if (!seen.containsAll(List.of("protocol", "metaData"))) {
      throw new IOException("The log lacks the protocol or the metadata");
    }
  }

  private void copy(FileStatus file, ParquetWriter<Group> writer) throws IOException {
    if (!file.getPath().getName().endsWith(".json")) {
      ParquetActions.forEach(storage, file, MessageType::getFields, row -> copy(row, writer));
      return;
    }
    try (InputStream in = storage.fileSystem(file.getPath()).open(file.getPath());
        MappingIterator<JsonNode> lines = json.readValues(in)) {
      List<JsonNode> actions = lines.readAll();
      // A file that one commit both removes and adds stays.
      actions.sort(comparing(action -> action.has("remove")));
      for (JsonNode action : actions) {
        copySidecar(action.at("/sidecar/path").asText(), writer);
        keep(action, writer);
      }
    }
  }

  private void copy(Group row, ParquetWriter<Group> writer) throws IOException {
    if (ParquetActions.has(row, "sidecar")) {
      copySidecar(row.getGroup("sidecar", 0).getString("path", 0), writer);
    }
    ObjectNode action = CheckpointRows.toJson(row, CheckpointRows.SCHEMA);
    if (action.has("add")
        && !action.get("add").has("stats")
        && ParquetActions.has(row.getGroup("add", 0), "stats_parsed")) {
      throw new IOException(
          "The last checkpoint has its statistics in a form that only Delta writes");
    }
    keep(action, writer);
  }

  private void copySidecar(String name, ParquetWriter<Group> writer) throws IOException {
    if (!name.isEmpty()) {
      Path sidecar =
          DataFile.resolve(
              new Path(log.table(), LogListing.FOLDER + "/_sidecars"), DataFile.decode(name));
      copy(storage.fileSystem(sidecar).getFileStatus(sidecar), writer);
    }
  }

  private void keep(JsonNode action, ParquetWriter<Group> writer) throws IOException {
    for (Type column : CheckpointRows.SCHEMA.getFields()) {
      String kind = column.getName();
      JsonNode fields = action.path(kind);
      if (fields.isObject() && seen.add(key(kind, fields)) && !isOver(kind, fields)) {
        ObjectNode own = (ObjectNode) fields;
        if (own.at("/deletionVector/storageType").asText("").isEmpty()) {
          own.remove("deletionVector");
        }
        own.put("dataChange", false);
        Group row = new SimpleGroup(CheckpointRows.SCHEMA);
        CheckpointRows.fill(row.addGroup(kind), own);
        writer.write(row);
        rows++;
      }
    }
  }

  private static String key(String kind, JsonNode fields) {
    if (!fields.has("path")) {
      return kind + fields.path("appId").asText() + fields.path("domain").asText();
    }
    JsonNode vector = fields.path("deletionVector");
    String storageType = vector.path("storageType").asText("");
    return '\0'
        + DataFile.decode(fields.get("path").asText())
        + '\0'
        + (storageType.isEmpty()
            ? ""
            : DeletionVector.id(
                storageType,
                vector.path("pathOrInlineDv").asText(),
                vector.path("offset").asLong(DataFile.UNKNOWN)));
  }

  private boolean isOver(String kind, JsonNode fields) {
    return kind.equals("remove")
        ? fields.path("deletionTimestamp").asLong() < tombstonesSince
        : fields.path("removed").asBoolean();
  }

  /** Up to the last checkpoint that has expired itself, from which later versions are built. */
  private void deleteExpired(Path folder, long expiry) throws IOException {
    Map<Long, Instant> times = log.fileTimes();
    long kept =
        log.checkpoints().keySet().stream()
            .filter(
                version -> times.containsKey(version) && times.get(version).toEpochMilli() < expiry)
            .reduce(0L, Math::max);
    for (FileStatus file : kept > log.oldest() ? storage.list(folder) : List.<FileStatus>of()) {
      // Hadoop's local file system keeps a checksum beside each file, with a dot before its name.
      long version = LogListing.versionOf(file.getPath().getName().replaceFirst("^\\.", ""));
      if (version >= 0 && version < kept) {
        FileTree.delete(storage, file.getPath());
      }
    }
  }
}
