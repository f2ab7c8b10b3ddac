package io.tablewright.support.exchange;

import java.io.IOException;

/** Stops a run whose lease another has taken over. */
@FunctionalInterface
public interface Guard {
  /** Call it right before each step that changes or deletes anything. */
  void check() throws IOException;
}
