package io.tablewright.core.storage;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.security.AccessControlException;

/** Words the local disk's failures. Java's name either only the file, or only the cause. */
final class LocalFailures {
  private LocalFailures() {}

  /**
   * In the types that Hadoop's callers expect.
   *
   * @param verb completes "cannot be", as in "read"
   */
  static IOException explain(FileSystemException failure, String verb) {
    String file = failure.getFile();
    File parent = new File(file).getParentFile();
    if (failure instanceof NoSuchFileException || (parent != null && parent.isFile())) {
      return new FileNotFoundException(file + " does not exist");
    }
    if (failure instanceof java.nio.file.FileAlreadyExistsException) {
      return new FileAlreadyExistsException(file + " already exists");
    }
    String what = file + " cannot be " + verb;
    if (failure instanceof AccessDeniedException) {
      return new AccessControlException(
          what
              + ": Permission denied. Give "
              + System.getProperty("user.name")
              + " access to it and to the folders above it, or use another path.");
    }
    return verb.equals("read") ? failure : unwritable(what, String.valueOf(failure.getReason()));
  }

  static IOException unwritable(String what, String reason) {
    return new IOException(
        what + ": " + reason + ". Check that its disk has room and takes writes, or use another.");
  }
}
