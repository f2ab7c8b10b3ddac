package io.tablewright.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.support.folder.Workspace;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * Commits to a table that is its own catalog, by Iceberg's rule: whoever makes the next numbered
 * metadata file has committed. Unlike Iceberg's own class for that, it is safe on an object store,
 * and never leaves the folder without its hint.
 */
final class FolderOperations implements TableOperations {
  private final Path folder;
  private final Storage storage;
  private final StorageFileIO io;
  private @Nullable TableMetadata current;

  FolderOperations(Path folder, Storage storage) {
    this.folder = folder;
    this.storage = storage;
    this.io = new StorageFileIO(storage);
  }

  static TableOperations open(Path folder, Storage storage) throws IOException {
    MetadataFolder names = new MetadataFolder(storage, folder);
    if (!names.countsItsVersions()) {
      throw TablewrightException.invalid(
          Storage.display(folder),
          "its folder does not say which metadata is current, so it belongs to a catalog and is not written here",
          "Name the table in that catalog");
    }
    FolderOperations operations = new FolderOperations(folder, storage);
    String location = operations.load(names.newest()).location();
    if (!Workspace.real(storage.document(location)).equals(Workspace.real(folder))) {
      throw TablewrightException.invalid(
          Storage.display(folder),
          "its metadata says that it lies in " + location + ", so it is a copy or was moved",
          "Convert it to a new table, and write to that");
    }
    return operations;
  }

  @Override
  public @Nullable TableMetadata current() {
    return current;
  }

  @Override
  public @Nullable TableMetadata refresh() {
    MetadataFolder names = StorageFileIO.unchecked(() -> new MetadataFolder(storage, folder));
    return current == null && !names.hasMetadata() ? null : load(names.newest());
  }

  private TableMetadata load(Path file) {
    if (current == null || !file.toString().equals(current.metadataFileLocation())) {
      current = TableMetadataParser.read(io, file.toString());
    }
    return current;
  }

  @Override
  public void commit(@Nullable TableMetadata base, TableMetadata metadata) {
    long version =
        base == null ? 1 : MetadataFolder.numberOf(new Path(base.metadataFileLocation())) + 1;
    String codec =
        metadata.property(
            TableProperties.METADATA_COMPRESSION, TableProperties.METADATA_COMPRESSION_DEFAULT);
    String ending = TableMetadataParser.getFileExtension(codec);
    Path file = new Path(metadataFileLocation("v" + version + ending));
    Path draft = new Path(metadataFileLocation("." + UUID.randomUUID() + ".tmp"));
    // Old files may have been deleted, so a free name alone does not show that this is the next.
    if (!Objects.equals(refresh(), base)) {
      throw new CommitFailedException("Another writer has committed");
    }
    try {
      if (!storage.create(
          file, draft, out -> write(metadata, draft, ending.contains(".gz"), out))) {
        throw new CommitFailedException("Another writer has committed version %d", version);
      }
      writeHint(version);
      load(file);
    } catch (IOException | UncheckedIOException unconfirmed) {
      throw new CommitStateUnknownException(unconfirmed);
    }
  }

  private void write(TableMetadata metadata, Path draft, boolean isPacked, OutputStream out)
      throws IOException {
    io.mirrorFolder(draft);
    byte[] json = TableMetadataParser.toJson(metadata).getBytes(UTF_8);
    if (isPacked) {
      GZIPOutputStream packed = new GZIPOutputStream(out);
      packed.write(json);
      packed.finish();
    } else {
      out.write(json);
    }
  }

  /** Some readers go by the hint alone, so it follows a commit that broke off before it. */
  void mendHint() throws IOException {
    long version =
        MetadataFolder.numberOf(new Path(requireNonNull(refresh()).metadataFileLocation()));
    if (!FileTree.read(storage, MetadataFolder.hintOf(folder))
        .equals(Optional.of(String.valueOf(version)))) {
      writeHint(version);
    }
  }

  void writeHint(long version) throws IOException {
    Path hint = MetadataFolder.hintOf(folder);
    try (OutputStream out = io.newOutputFile(hint.toString()).createOrOverwrite()) {
      out.write(String.valueOf(version).getBytes(UTF_8));
    }
    // Hadoop's readers would refuse the hint by the checksum of the one before.
    FileTree.delete(storage, new Path(hint.getParent(), "." + hint.getName() + ".crc"));
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String name) {
    return new Path(new Path(folder, MetadataFolder.NAME), name).toString();
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(folder.toString(), Map.of());
  }
}
