package io.tablewright.core.storage;

import java.io.IOException;
import java.net.URI;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;

/**
 * The local file system as Spark SQL sees it on a cluster. The driver asks for the file system of
 * every path before it sends out a task, so this refuses one outside the {@link SharedFolders}
 * whatever named it: a statement, a view, a table's or a partition's location, or the warehouse.
 */
public final class GuardedFiles extends LocalFileSystem {
  /** Without the cache, Hadoop makes a file system for each path, and tells it that path. */
  static final Map<String, String> SETTINGS =
      Map.of("fs.file.impl", GuardedFiles.class.getName(), "fs.file.impl.disable.cache", "true");

  @Override
  public void initialize(URI uri, Configuration hadoop) throws IOException {
    Path path = new Path(uri);
    // Object stores buffer on local disks: from executors, or by asking for the root.
    if (!path.isRoot() && SparkSession.getDefaultSession().isDefined()) {
      new SharedFolders(hadoop.get(SharedFolders.SETTING, "")).require(path);
    }
    super.initialize(uri, hadoop);
  }
}
