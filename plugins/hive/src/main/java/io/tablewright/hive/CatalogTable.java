package io.tablewright.hive;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Engine;
import io.tablewright.api.table.TableName;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A table's name in the catalog, and the ways to look at what it stands for now. */
final class CatalogTable {
  final TableName name;
  final SparkCatalog catalog;
  final Impala impala;
  private final Engine engine;

  CatalogTable(TableName name, Impala impala, Engine engine) {
    this.name = name;
    this.catalog = new SparkCatalog(engine.spark());
    this.impala = impala;
    this.engine = engine;
  }

  Optional<CatalogEntry> find() {
    return catalog.entry(name.database(), name.table());
  }

  CatalogEntry entry() {
    return find()
        .orElseThrow(() -> TablewrightException.failed(name, "it was dropped", "Create it again"));
  }

  /** The files of some partitions, or with none named of the whole table. */
  TableSnapshot look(List<Map<String, String>> partitions) throws IOException {
    return new TableSnapshot(name, entry(), partitions, catalog, engine);
  }
}
