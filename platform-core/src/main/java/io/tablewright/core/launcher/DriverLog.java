package io.tablewright.core.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads what spark-submit prints: shows the command's messages, and logs the rest. */
final class DriverLog {
  /** The line of Spark's log that begins a stack trace or says why it gives up. */
  private static final Pattern COMPLAINT = Pattern.compile("^Error|^Exception| ERROR ");

  private final PrintStream messages;
  private volatile String complaint = "it gave no reason";

  DriverLog(PrintStream messages) {
    this.messages = messages;
  }

  /** Reads a driver's standard error to its end, and returns how the command ended, if it did. */
  Optional<Status> relay(InputStream stream) {
    List<Status> endings = new ArrayList<>();
    read(
        stream,
        line -> {
          if (line.startsWith(DriverStreams.MESSAGE)) {
            messages.println(line.substring(DriverStreams.MESSAGE.length()));
          } else if (line.startsWith(DriverStreams.ENDED)) {
            endings.add(Status.valueOf(line.substring(DriverStreams.ENDED.length())));
          } else {
            log(line);
          }
        });
    return endings.stream().reduce((earlier, later) -> later);
  }

  /** Reads lines that are all Spark's, even where they quote a driver's. */
  void log(InputStream stream) {
    read(stream, this::log);
  }

  /** The last thing that Spark found wrong. */
  String complaint() {
    return complaint;
  }

  private void log(String line) {
    if (COMPLAINT.matcher(line).find()) {
      complaint = line;
    }
    System.err.println(line);
  }

  private static void read(InputStream stream, Consumer<String> reader) {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(stream, UTF_8))) {
      lines.lines().forEach(reader);
    } catch (IOException unread) {
      throw new UncheckedIOException(unread);
    }
  }
}
