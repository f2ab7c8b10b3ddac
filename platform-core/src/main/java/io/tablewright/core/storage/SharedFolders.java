package io.tablewright.core.storage;

import static java.util.stream.Collectors.toList;

import io.tablewright.api.TablewrightException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The local folders that are the same for the driver and every executor. Anywhere else, executors
 * would read other files than the driver listed, and leave what they write on their own disks.
 * Asking them would prove nothing, as the next one may start on another machine.
 */
public final class SharedFolders implements Serializable {
  public static final String SETTING = "spark.tablewright.sharedFolders";
  public static final SharedFolders ALL = new SharedFolders("/");

  private static final long serialVersionUID = 1;

  /** No worker on another machine can reach such a master. */
  private static final Pattern ON_THIS_MACHINE =
      Pattern.compile("local.*|spark://(?:localhost|127[.\\d]+|\\[::1]):\\d+");

  private final List<String> folders;

  SharedFolders(String commaSeparated) {
    this.folders =
        Stream.of(commaSeparated.split(","))
            .filter(folder -> !folder.isBlank())
            .map(folder -> asFolder(new Path(folder.strip())))
            .collect(toList());
  }

  public static SharedFolders of(String master, Map<String, String> settings) {
    boolean isOneMachine = ON_THIS_MACHINE.matcher(master).matches();
    return new SharedFolders(settings.getOrDefault(SETTING, isOneMachine ? "/" : ""));
  }

  /** The settings under which a session refuses what {@link #require} does. */
  public Map<String, String> sessionSettings() {
    return folders.contains("/") ? Map.of() : GuardedFiles.SETTINGS;
  }

  /** Refuses a local path outside these folders. */
  void require(Path local) {
    if (folders.stream().noneMatch(asFolder(local)::startsWith)) {
      throw TablewrightException.invalid(
          local.toUri().getPath(),
          "it is on the driver's own disk, which executors cannot see",
          "Use shared storage such as hdfs:// or abfss://, or, if every node mounts the folder,"
              + (" name it in " + SETTING));
    }
  }

  private static String asFolder(Path path) {
    return path.isRoot() ? "/" : path.toUri().getPath() + "/";
  }
}
