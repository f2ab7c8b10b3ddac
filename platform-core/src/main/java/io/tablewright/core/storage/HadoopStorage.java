package io.tablewright.core.storage;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.core.thread.RequestPool;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.util.VersionInfo;
import org.jspecify.annotations.Nullable;

/** Storage through Hadoop's file systems. */
public final class HadoopStorage implements Storage {
  private static final long serialVersionUID = 1;

  private static final String DBFS = "dbfs";
  private static final Pattern DATABRICKS_MOUNT =
      Pattern.compile("(?:file:)?(?:/dbfs|(?=/Volumes/))(?:/(.*))?", Pattern.DOTALL);

  private final String workingFolder;
  private final SharedFolders shared;
  private transient Configuration configuration;
  private transient Kerberos login = Kerberos.NONE;
  private transient boolean isOnExecutor;
  private transient volatile @Nullable FileSystem local;

  public HadoopStorage(
      Configuration configuration, java.nio.file.Path workingFolder, SharedFolders shared) {
    this.configuration = configuration;
    this.workingFolder = workingFolder.toString();
    this.shared = shared;
  }

  /** The same, for a process that logs in by itself. */
  public HadoopStorage(
      Configuration configuration, java.nio.file.Path workingFolder, Kerberos login) {
    this(configuration, workingFolder, SharedFolders.ALL);
    this.login = login;
  }

  public SharedFolders shared() {
    return shared;
  }

  @Override
  public Configuration configuration() {
    return configuration;
  }

  @Override
  public FileSystem fileSystem(Path path) throws IOException {
    if (isLocal(path)) {
      if (isOnExecutor) {
        // A catalog or a Delta log can name a local path that no user wrote.
        shared.require(path);
      }
      return local();
    }
    RequestPool.expectLatency();
    login.require(scheme(path));
    try {
      return path.getFileSystem(configuration);
    } catch (UnsupportedFileSystemException | NoClassDefFoundError missing) {
      throw notInstalled(path).causedBy(missing);
    } catch (RuntimeException failure) {
      throw failure.getCause() instanceof ClassNotFoundException
          ? notInstalled(path).causedBy(failure)
          : failure;
    }
  }

  private static TablewrightException notInstalled(Path path) {
    String remedy = "Check the spelling, or put the file system's jars into the plugins folder";
    if (String.valueOf(path.toUri().getScheme()).matches("s3[an]?")) {
      String hadoop = VersionInfo.getVersion();
      remedy =
          "Use s3a://, and put org.apache.hadoop:hadoop-aws:"
              + hadoop
              + " and "
              + (hadoop.startsWith("3.3.")
                  ? "com.amazonaws:aws-java-sdk-bundle:1.12.262"
                  : "the software.amazon.awssdk:bundle that it names")
              + " into the plugins folder, or give them to spark-submit";
    }
    return TablewrightException.invalid(path, "no file system is installed for its scheme", remedy);
  }

  @Override
  public Path path(String text) throws IOException {
    Path path = document(text);
    if (isLocal(path)) {
      shared.require(path);
    }
    return path;
  }

  @Override
  public Path document(String text) throws IOException {
    if (text.isEmpty()) {
      throw TablewrightException.invalid("''", "a path cannot be empty", "Name a file or folder");
    }
    // Hadoop takes whatever precedes a colon for a scheme, even in a relative file name.
    Path path =
        unmounted(
            text.matches("(?s)[A-Za-z][\\w+.-]*:/.*")
                ? new Path(text)
                : new Path(null, null, text));
    if (isLocal(path)) {
      return path.makeQualified(URI.create("file:///"), new Path("file", null, workingFolder));
    }
    return fileSystem(path).makeQualified(path);
  }

  @Override
  public <R> Pending<R> submit(Request<R> request) {
    return RequestPool.submit(request);
  }

  /**
   * On Databricks, where DBFS and volumes are also mounted as folders, the path that Spark knows.
   */
  private Path unmounted(Path path) {
    Matcher mounted = DATABRICKS_MOUNT.matcher(path.toString());
    return mounted.matches() && DBFS.equals(FileSystem.getDefaultUri(configuration).getScheme())
        ? new Path(DBFS, null, "/" + Objects.toString(mounted.group(1), ""))
        : path;
  }

  private boolean isLocal(Path path) {
    return "file".equals(scheme(path));
  }

  private String scheme(Path path) {
    String scheme = path.toUri().getScheme();
    return scheme == null ? FileSystem.getDefaultUri(configuration).getScheme() : scheme;
  }

  /** Not from Hadoop's cache, which logs in and loads every installed file system first. */
  private FileSystem local() throws IOException {
    FileSystem files = local;
    if (files == null) {
      files = new LocalFiles();
      files.initialize(URI.create("file:///"), configuration);
      local = files;
    }
    return files;
  }

  private void writeObject(ObjectOutputStream out) throws IOException {
    out.defaultWriteObject();
    // Hadoop's own form compresses each entry's origin, which every task would pay for.
    Map<String, String> entries = new HashMap<>();
    configuration.forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
    out.writeObject(entries);
  }

  private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
    in.defaultReadObject();
    configuration = new Configuration(false);
    ((Map<?, ?>) in.readObject())
        .forEach((key, value) -> configuration.set((String) key, (String) value));
    isOnExecutor = true;
    login = Kerberos.NONE;
  }
}
