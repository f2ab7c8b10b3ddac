package io.tablewright.api.engine;

import static java.util.stream.Collectors.toList;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;

/** Expands Hadoop's globs. Its own walk takes a colon in a file's name for the end of a scheme. */
public final class Globs {
  private Globs() {}

  /** The entries that match an absolute pattern, by path, hidden ones too. */
  public static List<FileStatus> expand(FileSystem files, Path pattern) throws IOException {
    URI uri = pattern.toUri();
    Path root = new Path(uri.getScheme(), uri.getAuthority(), "/");
    Map<Path, FileStatus> matches = new TreeMap<>();
    for (String alternative : GlobExpander.expand(uri.getPath())) {
      walk(files, root, names(alternative), matches);
    }
    return List.copyOf(matches.values());
  }

  /** Whether a path has a wildcard. It may still be the plain name of a file. */
  public static boolean isPattern(Path path) {
    return path.toUri().getPath().chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }

  private static List<String> names(String path) {
    return Stream.of(path.split("/", -1)).filter(name -> !name.isEmpty()).collect(toList());
  }

  private static void walk(
      FileSystem files, Path path, List<String> names, Map<Path, FileStatus> matches)
      throws IOException {
    try {
      if (names.isEmpty()) {
        matches.put(path, files.getFileStatus(path));
        return;
      }
      List<String> rest = names.subList(1, names.size());
      GlobFilter filter = new GlobFilter(names.get(0));
      if (!filter.hasPattern()) {
        String literal = names.get(0).replaceAll("\\\\(.)", "$1");
        walk(files, new Path(path, new Path(null, null, literal)), rest, matches);
        return;
      }
      for (FileStatus entry : files.listStatus(path)) {
        // The listing of a file is that file.
        boolean isMatch = entry.getPath().depth() > path.depth() && filter.accept(entry.getPath());
        if (isMatch && rest.isEmpty()) {
          matches.put(entry.getPath(), entry);
        } else if (isMatch && entry.isDirectory()) {
          walk(files, entry.getPath(), rest, matches);
        }
      }
    } catch (FileNotFoundException absent) {
      // What is not there does not match.
    }
  }
}
