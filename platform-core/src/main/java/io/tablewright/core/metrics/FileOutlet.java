package io.tablewright.core.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.option.Options;
import io.tablewright.core.storage.Documents;
import jakarta.inject.Inject;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A file for the node exporter's textfile collector. It is its own memory of earlier runs. */
final class FileOutlet implements Outlet {
  private final Documents documents;
  private final Storage storage;
  private final Path path;

  static final class Factory implements Outlet.Factory {
    private final Documents documents;
    private final Storage storage;

    @Inject
    Factory(Documents documents, Storage storage) {
      this.documents = documents;
      this.storage = storage;
    }

    @Override
    public Optional<String> purpose(Options options) {
      return options.find(MetricOptions.FILE).map(file -> "written to " + file);
    }

    @Override
    public FileOutlet open(Options options) throws IOException {
      return new FileOutlet(options.get(MetricOptions.FILE), documents, storage);
    }
  }

  private FileOutlet(String file, Documents documents, Storage storage) throws IOException {
    this.documents = documents;
    this.storage = storage;
    this.path = documents.target(file);
  }

  MetricSet read() throws IOException {
    if (storage.status(path).isEmpty()) {
      return MetricSet.EMPTY;
    }
    try (InputStream in = storage.fileSystem(path).open(path)) {
      return MetricSet.parse(new String(in.readAllBytes(), UTF_8));
    }
  }

  @Override
  public void publish(List<MetricSample> round) throws IOException {
    synchronized (FileOutlet.class) {
      try (Closeable lock = lock()) {
        String text = read().with(round).text();
        documents.replace(path, out -> out.write(text));
      }
    }
  }

  /** Jobs that share the file take turns, or one would drop what the other has just added. */
  private Closeable lock() throws IOException {
    Optional<java.nio.file.Path> file = Documents.local(path);
    if (file.isEmpty()) {
      return () -> {};
    }
    storage.fileSystem(path).mkdirs(path.getParent());
    FileChannel channel =
        FileChannel.open(
            file.get().resolveSibling("." + path.getName() + ".lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    try {
      channel.lock();
      return channel;
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }
}
