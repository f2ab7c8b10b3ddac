package io.tablewright.iceberg;

import static java.util.Objects.requireNonNull;

import io.tablewright.api.Context;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Work;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.Staged;
import io.tablewright.api.table.TableName;
import io.tablewright.support.Metastore;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hive.HiveCatalog;

/** A table in the Hive metastore, which Iceberg's own client commits to. */
final class MetastoreHome implements TableHome {
  private static final String METADATA = "metadata_location";

  private final TableName name;
  private final Path location;
  private final Map<String, String> properties;
  private final Engine engine;

  private MetastoreHome(
      TableName name, Path location, Map<String, String> properties, Engine engine) {
    this.name = name;
    this.location = location;
    this.properties = properties;
    this.engine = engine;
  }

  /** Hive and Impala also register tables that have their catalog elsewhere, or are their own. */
  static TableHome of(
      TableName name, Path location, Map<String, String> properties, Engine engine) {
    boolean isOwn =
        properties.containsKey(METADATA)
            && properties
                .getOrDefault("iceberg.catalog", "hive")
                .toLowerCase(Locale.ROOT)
                .startsWith("hive");
    return isOwn
        ? new MetastoreHome(name, location, properties, engine)
        : FolderHome.ofFolder(location, engine.storage());
  }

  static Staged create(TableName name, Data data, Options options, Context context)
      throws IOException {
    Map<String, String> forHive = Map.of(TableProperties.ENGINE_HIVE_ENABLED, "true");
    return NewIcebergTable.inCatalog(
        name, catalog(true, context.engine()), identifier(name), forHive, data, options, context);
  }

  /** Unless it is told that Hive reads a table, a commit takes Hive's storage handler away. */
  private static HiveCatalog catalog(boolean isForHive, Engine engine) {
    Configuration settings = Metastore.settings(engine.spark("the catalog"));
    settings.setBoolean("iceberg.engine.hive.enabled", isForHive);
    if (settings.get("hive.metastore.uris", "").isBlank()) {
      // An embedded metastore has no tables for locks, and no other users.
      settings.setBoolean("iceberg.engine.hive.lock-enabled", false);
    }
    HiveCatalog catalog = new HiveCatalog();
    catalog.setConf(settings);
    catalog.initialize("hive", Map.of());
    return catalog;
  }

  private static TableIdentifier identifier(TableName name) {
    return TableIdentifier.of(name.database(), name.table());
  }

  @Override
  public Work<TableState> reader() {
    String file = requireNonNull(properties.get(METADATA));
    return storage ->
        TableState.of(TableMetadataParser.read(new StorageFileIO(storage), file), storage);
  }

  @Override
  public TableOperations operations() {
    return catalog(properties.containsKey("storage_handler"), engine).newTableOps(identifier(name));
  }

  @Override
  public Path location() {
    return location;
  }
}
