package io.tablewright.support.exchange;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Optional;

/** The process that a lease names, by which a run on the same machine knows that it has died. */
public final class LocalProcess {
  static final String NUMBER = "process";

  /** Tells apart the machines, boots and containers in which a process number means something. */
  static final String SPACE = "process_space";

  private static final Optional<String> THIS_SPACE = space();

  private LocalProcess() {}

  /** The fields that name this process. */
  public static Fields describe() {
    return new Fields()
        .put(NUMBER, ProcessHandle.current().pid())
        .put(SPACE, THIS_SPACE.orElse(null));
  }

  /** Whether the process of some fields ran on this machine and is gone. */
  public static boolean isKnownDead(Fields holder) {
    return THIS_SPACE.isPresent()
        && THIS_SPACE.equals(holder.find(SPACE))
        && ProcessHandle.of(Long.parseLong(holder.get(NUMBER))).isEmpty();
  }

  /** The user is part of it, as a system may hide the processes of others. */
  private static Optional<String> space() {
    try {
      return Optional.of(
          Files.readString(Paths.get("/proc/sys/kernel/random/boot_id")).strip()
              + Files.readSymbolicLink(Paths.get("/proc/self/ns/pid"))
              + System.getProperty("user.name"));
    } catch (IOException notLinux) {
      return Optional.empty();
    }
  }
}
