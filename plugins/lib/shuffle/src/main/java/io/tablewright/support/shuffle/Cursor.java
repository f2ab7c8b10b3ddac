package io.tablewright.support.shuffle;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Items that are made as they are asked for. */
@FunctionalInterface
public interface Cursor<T> {
  /** The next item, or null at the end and ever after. */
  @Nullable T next() throws IOException;

  static <T> Cursor<T> over(Iterator<T> items) {
    return () -> items.hasNext() ? items.next() : null;
  }

  /** The same items as Spark takes them. */
  default Iterator<T> iterator() {
    return Stream.generate(this::nextUnchecked).takeWhile(Objects::nonNull).iterator();
  }

  private @Nullable T nextUnchecked() {
    try {
      return next();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
