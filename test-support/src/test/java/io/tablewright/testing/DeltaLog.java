package io.tablewright.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.UUID;

/** Writes a Delta log by hand, for what no writer at hand produces. */
public final class DeltaLog {
  public static final String PROTOCOL =
      "{\"protocol\":{\"minReaderVersion\":1,\"minWriterVersion\":2}}";

  private final Path table;
  private long next;

  public DeltaLog(Path table) throws IOException {
    this.table = table;
    Files.createDirectories(table.resolve("_delta_log"));
  }

  /** A table whose version 0 is empty. */
  public static DeltaLog create(Path table) throws IOException {
    return new DeltaLog(table).commit(PROTOCOL, metadata(UUID.randomUUID().toString(), ""));
  }

  public static String metadata(String id, String configuration) {
    return """
        {"metaData":{"id":"%s","format":{"provider":"parquet","options":{}},"partitionColumns":[],\
        "schemaString":"{\\"type\\":\\"struct\\",\\"fields\\":[{\\"name\\":\\"id\\",\\"type\\":\\"long\\",\
        \\"nullable\\":true,\\"metadata\\":{}}]}","configuration":{%s}}}"""
        .formatted(id, configuration);
  }

  public static String features(String reader, String writer) {
    return """
        {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":[%s],"writerFeatures":[%s]}}"""
        .formatted(reader, writer);
  }

  public static String operation(String name) {
    return "{\"commitInfo\":{\"operation\":\"" + name + "\"}}";
  }

  public static String add(String path, long rows) {
    return add(path, stats(rows));
  }

  /** {@code fields} start with a comma. */
  public static String add(String path, String fields) {
    return "{\"add\":{\"path\":\""
        + path
        + "\",\"size\":1,\"partitionValues\":{},\"modificationTime\":1,\"dataChange\":true"
        + fields
        + "}}";
  }

  public static String remove(String path, String fields) {
    return "{\"remove\":{\"path\":\"" + path + "\",\"dataChange\":true" + fields + "}}";
  }

  public static String stats(long rows) {
    return ",\"stats\":\"{\\\"numRecords\\\":" + rows + "}\"";
  }

  public static String vector(int offset, long deleted) {
    return ",\"deletionVector\":{\"storageType\":\"u\",\"pathOrInlineDv\":\"x\",\"offset\":"
        + offset
        + ",\"cardinality\":"
        + deleted
        + "}";
  }

  public DeltaLog commit(String... actions) throws IOException {
    Files.writeString(file(next++, "json"), String.join("\n", actions) + "\n");
    return this;
  }

  public Path file(long version, String ending) {
    return table
        .resolve("_delta_log")
        .resolve(String.format(Locale.ROOT, "%020d.%s", version, ending));
  }
}
