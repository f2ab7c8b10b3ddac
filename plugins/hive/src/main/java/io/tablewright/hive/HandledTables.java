package io.tablewright.hive;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.thrift.TException;

/**
 * The Iceberg tables that Hive or Impala has made. Spark cannot describe those without the class of
 * their storage handler, so the metastore itself is asked.
 */
final class HandledTables {
  private HandledTables() {}

  /** Whether Spark failed for want of a storage handler. */
  static boolean explain(Throwable failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .anyMatch(
            cause ->
                String.valueOf(cause.getMessage()).contains("Error in loading storage handler"));
  }

  /** Those among some tables of a database. */
  static List<CatalogEntry> among(Configuration settings, String database, List<String> tables) {
    try {
      HiveMetaStoreClient client = new HiveMetaStoreClient(new HiveConf(settings, HiveConf.class));
      try {
        return client.getTableObjectsByName(database, tables).stream()
            .filter(table -> CatalogEntry.isIceberg(table.getParameters()))
            .map(HandledTables::entry)
            .collect(toList());
      } finally {
        client.close();
      }
    } catch (TException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static CatalogEntry entry(org.apache.hadoop.hive.metastore.api.Table table) {
    return CatalogEntry.of(
        table.getDbName(),
        table.getTableName(),
        false,
        CatalogEntry.ICEBERG,
        CatalogEntry.Layout.of(new Path(table.getSd().getLocation()), "", "", Map.of()),
        List.of(),
        false,
        TimeUnit.SECONDS.toMillis(table.getCreateTime()),
        false,
        table.getParameters());
  }
}
