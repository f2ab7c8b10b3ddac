package io.tablewright.delta.log;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one log file says, as far as counts and commits need it. Its reader fills it in. */
final class Actions {

  final List<DataFile> adds = new ArrayList<>();
  final List<DataFile> removes = new ArrayList<>();
  final List<String> sidecars = new ArrayList<>();

  final List<String> transactions = new ArrayList<>();
  @Nullable Protocol protocol;
  @Nullable String tableId;

  // These hold only beside a table id, as all come from the metadata.
  Map<String, String> properties = Map.of();
  Map<String, String> labels = Map.of();
  String schema = "";
  List<String> partitionColumns = List.of();

  @Nullable String operation;
  @Nullable Instant inCommitTimestamp;

  /** Only the metadata, so that the files can be let go. */
  Actions metadata() {
    Actions metadata = new Actions();
    metadata.tableId = tableId;
    metadata.properties = properties;
    metadata.labels = labels;
    metadata.schema = schema;
    metadata.partitionColumns = partitionColumns;
    return metadata;
  }
}
