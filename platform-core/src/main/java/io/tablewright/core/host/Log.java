package io.tablewright.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.core.secret.Secrets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes what libraries print, masks secrets line by line, and makes its file only if needed. */
public final class Log extends OutputStream {
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Secrets secrets;
  private final Optional<Path> file;
  private final OutputStream console;
  private @Nullable OutputStream sink;

  public Log(Secrets secrets, Optional<Path> file, OutputStream console) {
    this.secrets = secrets;
    this.file = file;
    this.console = console;
  }

  @Override
  public synchronized void write(int next) throws IOException {
    line.write(next);
    if (next == '\n') {
      if (sink == null) {
        sink = file.map(this::open).orElse(console);
      }
      sink.write(secrets.redact(line.toString(UTF_8)).getBytes(UTF_8));
      line.reset();
    }
  }

  @Override
  public synchronized void write(byte[] bytes, int offset, int length) throws IOException {
    for (int i = 0; i < length; i++) {
      write(bytes[offset + i]);
    }
  }

  private OutputStream open(Path path) {
    try {
      Files.createDirectories(path.getParent());
      return new java.io.FileOutputStream(path.toFile(), true);
    } catch (IOException readOnly) {
      // A working folder that cannot be written must not stop a job that only reads.
      return console;
    }
  }
}
