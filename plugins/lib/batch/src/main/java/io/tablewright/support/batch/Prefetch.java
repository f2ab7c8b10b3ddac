package io.tablewright.support.batch;

import io.tablewright.api.engine.Storage;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * Fetches the small remote files of some pieces before their turn. Otherwise a thread that reads
 * them one after another would do little but wait. One thread uses it.
 */
public final class Prefetch<T> {
  /** Together they bound the memory of a thread's files. */
  private static final int AHEAD = 32;

  static final int SMALL_BYTES = 1 << 20;

  private final Storage storage;
  private final Iterator<T> pieces;
  private final Function<T, Optional<Path>> files;
  private final Queue<Storage> ahead = new ArrayDeque<>();

  /** The function names the file of a piece, by {@link #ifWorth}. */
  public Prefetch(Storage storage, List<T> pieces, Function<T, Optional<Path>> files) {
    this.storage = storage;
    this.pieces = pieces.iterator();
    this.files = pieces.size() > 1 ? files : lone -> Optional.empty();
  }

  /** The file, if it is small and lies across a network. */
  public static Optional<Path> ifWorth(Path file, long length) {
    return length <= SMALL_BYTES && !"file".equals(file.toUri().getScheme())
        ? Optional.of(file)
        : Optional.empty();
  }

  /** The storage through which to read the next piece. */
  public Storage next() {
    while (ahead.size() < AHEAD && pieces.hasNext()) {
      ahead.add(
          files
              .apply(pieces.next())
              .<Storage>map(file -> new FetchedFile(storage, file))
              .orElse(storage));
    }
    return ahead.remove();
  }
}
