package io.tablewright.core.builtin;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.Context;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.connector.Connector;
import io.tablewright.api.connector.ConnectorFactory;
import io.tablewright.api.option.Options;
import io.tablewright.api.table.Count;
import io.tablewright.api.table.CountableTable;
import io.tablewright.api.table.Data;
import io.tablewright.api.table.ReadableTable;
import io.tablewright.api.table.TableName;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalog.Catalog;

/** Declares {@code view:NAME}: a temporary view of the caller's session. */
public final class ViewConnectorFactory implements ConnectorFactory {
  public static final String NAME = "view";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public String summary() {
    return "Temporary views and DataFrames, from Java and notebooks.";
  }

  @Override
  public Connector create(String connection, Options settings, Context context) {
    return (name, options) -> {
      Catalog catalog = context.engine().spark("a temporary view").catalog();
      String quoted =
          "`" + name.replace("`", "``").replaceFirst("^global_temp\\.", "global_temp`.`") + "`";
      return isTemporary(catalog, quoted)
          ? Optional.of(
              new View(
                  TableName.of(connection, "", null, name, null),
                  context.engine().spark().table(quoted)))
          : Optional.empty();
    };
  }

  private static boolean isTemporary(Catalog catalog, String name) {
    try {
      return catalog.getTable(name).isTemporary();
    } catch (AnalysisException missing) {
      return false;
    }
  }

  private static final class View implements ReadableTable, CountableTable {
    private final TableName name;
    private final Dataset<Row> rows;

    View(TableName name, Dataset<Row> rows) {
      if (rows.isStreaming()) {
        throw TablewrightException.invalid(
            name, "it is a stream, which has no end", "Pass each batch, with foreachBatch");
      }
      this.name = name;
      this.rows = rows;
    }

    @Override
    public TableName name() {
      return name;
    }

    /** So that no command writes over the files that the view reads. */
    @Override
    public List<Path> paths() {
      return Stream.of(rows.inputFiles()).map(file -> new Path(URI.create(file))).collect(toList());
    }

    @Override
    public Data read() {
      return Data.of(rows);
    }

    @Override
    public Count count() {
      return Count.of(rows.count(), Count.Method.QUERY);
    }
  }
}
