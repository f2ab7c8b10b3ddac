package io.tablewright.support.folder;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configurable;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathFilter;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/** Does for the files that Spark lists itself what {@link Appends#whole} does for ours. */
public final class AppendFilter implements PathFilter, Configurable, Serializable {
  private static final long serialVersionUID = 1;

  /** Spark's and Hive's readers make the filter that this names for each listing. */
  private static final String FILTER = "mapreduce.input.pathFilter.class";

  private static final String SHOWN = "tablewright.appends.shown";

  private final Map<Path, Set<String>> pending = new ConcurrentHashMap<>();
  private @Nullable SerializableConfiguration hadoop;
  private @Nullable Set<String> shown;

  /** Has a session of a task's own leave out pending appends, unless it has another filter. */
  public static void install(SparkSession session) {
    Configuration platform = session.sparkContext().hadoopConfiguration();
    // A notebook's jars may have come after its Spark started.
    if (platform.getClassByNameOrNull(AppendFilter.class.getName()) != null
        && platform.get(FILTER) == null
        && !session.conf().contains(FILTER)) {
      session.conf().set(FILTER, AppendFilter.class.getName());
    }
  }

  /** Has such a session read just the appends that some files belong to, and none begun since. */
  public static void pin(SparkSession session, Set<String> exchanges) {
    session.conf().set(SHOWN, "," + String.join(",", exchanges));
  }

  @Override
  public void setConf(Configuration configuration) {
    hadoop = new SerializableConfiguration(configuration);
    shown =
        configuration.get(SHOWN) == null
            ? null
            : Set.copyOf(configuration.getStringCollection(SHOWN));
  }

  @Override
  public Configuration getConf() {
    return requireNonNull(hadoop).value();
  }

  @Override
  public boolean accept(Path file) {
    Optional<String> exchange = Appends.exchangeOf(file);
    if (exchange.isEmpty()) {
      return true;
    }
    return shown != null
        ? shown.contains(exchange.get())
        : Appends.tablesAbove(file).stream()
            .noneMatch(
                table -> pending.computeIfAbsent(table, this::pendingIn).contains(exchange.get()));
  }

  private Set<String> pendingIn(Path table) {
    try {
      return Set.copyOf(FileMove.pending(table.getFileSystem(getConf()), table).keySet());
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
