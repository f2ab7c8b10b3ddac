package io.tablewright.core.table;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.fs.Path;

/** Where something lies in storage, whatever link or spelling led there. */
public final class StorageLocation {
  private final String path;

  private StorageLocation(String path) {
    this.path = path;
  }

  public static StorageLocation of(Path path) throws IOException {
    URI uri = path.toUri();
    String real =
        "file".equals(uri.getScheme())
            ? new File(uri.getPath()).getCanonicalPath()
            // Without the port, and one scheme for abfs and abfss: both have several spellings.
            : uri.getScheme().replaceFirst("^(abfs|wasb)s$", "$1")
                + "://"
                + Objects.toString(uri.getAuthority(), "")
                    .replaceFirst(":\\d+$", "")
                    .toLowerCase(Locale.ROOT)
                + uri.getPath();
    return new StorageLocation(real.endsWith("/") ? real : real + "/");
  }

  /** Whether {@code other} is this place or lies below it. */
  public boolean holds(StorageLocation other) {
    return other.path.startsWith(path);
  }

  public boolean overlaps(StorageLocation other) {
    return holds(other) || other.holds(this);
  }
}
