package io.tablewright.support.folder;

import io.tablewright.api.engine.Engine;
import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.support.storage.FileTree;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Copies files and reads each copy back, on the engine's threads or executors. */
public final class VerifiedCopies {
  private static final int BUFFER_BYTES = 256 << 10;

  private VerifiedCopies() {}

  /**
   * Copies files to their paths below {@code folder}.
   *
   * @return the checksum of each, by the same paths
   */
  public static Map<String, String> make(Engine engine, Map<String, FileStatus> files, Path folder)
      throws IOException {
    FileTree.makeFolder(engine.storage(), folder);
    List<Work<String>> copies = new ArrayList<>();
    files.forEach(
        (path, file) -> {
          Path from = file.getPath();
          Path to = FileTree.child(folder, path);
          copies.add(storage -> copy(storage, from, to));
        });
    return zip(files.keySet(), engine.map("Copying", Engine.Load.STORAGE, copies));
  }

  static Map<String, String> checksums(Engine engine, Map<String, FileStatus> files)
      throws IOException {
    List<Work<String>> reads = new ArrayList<>();
    for (FileStatus file : files.values()) {
      Path path = file.getPath();
      reads.add(storage -> pour(storage, path, OutputStream.nullOutputStream()));
    }
    return zip(files.keySet(), engine.map("Verifying", Engine.Load.STORAGE, reads));
  }

  private static String copy(Storage storage, Path from, Path to) throws IOException {
    // A cluster may run this twice at once, so each attempt writes a hidden file of its own.
    Path draft = new Path(to.getParent(), "." + UUID.randomUUID());
    String checksum;
    try (OutputStream out = storage.fileSystem(draft).create(draft, false)) {
      checksum = pour(storage, from, out);
    }
    if (!checksum.equals(pour(storage, draft, OutputStream.nullOutputStream()))) {
      throw new IOException("The copy of " + Storage.display(from) + " differs from it");
    }

    if (FileTree.exists(storage, to)) {
      FileTree.delete(storage, draft);
    } else {
      FileTree.rename(storage, draft, to);
    }
    return checksum;
  }

  /** Returns the length and the CRC-32C of what went through. */
  private static String pour(Storage storage, Path file, OutputStream out) throws IOException {
    try (CheckedInputStream in =
        new CheckedInputStream(storage.fileSystem(file).open(file), new CRC32C())) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long length = 0;
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        out.write(buffer, 0, read);
        length += read;
      }
      return length + ":" + Long.toHexString(in.getChecksum().getValue());
    }
  }

  private static Map<String, String> zip(Collection<String> paths, List<String> checksums) {
    Map<String, String> byPath = new TreeMap<>();
    Iterator<String> checksum = checksums.iterator();
    paths.forEach(path -> byPath.put(path, checksum.next()));
    return byPath;
  }
}
