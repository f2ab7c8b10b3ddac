package io.tablewright.hive;

import com.google.auto.value.AutoValue;
import io.tablewright.support.exchange.Fields;
import io.tablewright.support.exchange.Journal;
import io.tablewright.support.folder.Publisher;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;

/** What a journal says of the folders that rows go to, and of the table when they were staged. */
@AutoValue
abstract class TargetFolders {
  private static final String HOME = "home.";
  private static final String CREATED = "created";
  private static final String SCOPE = "scope";
  private static final String SIGNATURE = "live";

  /** The folder of each partition, by its path within the table. */
  abstract Map<String, Path> homes();

  /** Tells the table from a later one of the same name. */
  abstract long createdAt();

  /** The partitions that are replaced, as text. It is empty for the whole table. */
  abstract String scope();

  abstract String signature();

  static TargetFolders of(TableSnapshot live, Map<String, Path> homes) throws IOException {
    return new AutoValue_TargetFolders(
        homes, live.table.createdAt(), live.scope.toString(), live.signature());
  }

  static TargetFolders read(Journal journal) {
    Map<String, Path> homes = new TreeMap<>();
    Fields.under(HOME, journal.details())
        .forEach((path, home) -> homes.put(path, new Path(URI.create(home))));
    return new AutoValue_TargetFolders(
        homes,
        Long.parseLong(journal.detail(CREATED)),
        journal.detail(SCOPE),
        journal.detail(SIGNATURE));
  }

  /** A journal's details, to which the caller adds its own. */
  final Map<String, String> details(String way) {
    Map<String, String> details =
        new HashMap<>(
            Map.of(
                Publisher.WAY,
                way,
                CREATED,
                String.valueOf(createdAt()),
                SCOPE,
                scope(),
                SIGNATURE,
                signature()));
    homes().forEach((path, home) -> details.put(HOME + path, home.toUri().toString()));
    return details;
  }
}
