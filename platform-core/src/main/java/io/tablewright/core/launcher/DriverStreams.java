package io.tablewright.core.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.Status;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.TeeOutputStream;

/** Where a command prints under spark-submit, in the form that {@link DriverLog} reads. */
public final class DriverStreams {
  /** Sets messages apart from Spark's log, with which they share standard error. */
  static final String MESSAGE = "tablewright: ";

  /** The last line. An exit status alone could be Spark's, which gives 1 for any failure. */
  static final String ENDED = "tablewright ended: ";

  private final OutputStream out;
  private final Messages messages;

  /** Prints to the process's own streams, and to a copy of each. */
  DriverStreams(OutputStream outCopy, OutputStream errCopy) {
    this.out = new TeeOutputStream(CloseShieldOutputStream.wrap(System.out), outCopy);
    this.messages =
        new Messages(new TeeOutputStream(CloseShieldOutputStream.wrap(System.err), errCopy));
  }

  public static DriverStreams uncopied() {
    return new DriverStreams(OutputStream.nullOutputStream(), OutputStream.nullOutputStream());
  }

  public OutputStream out() {
    return out;
  }

  public PrintStream messages() {
    return messages;
  }

  /** The last message, which the platform shows as the reason for a failure. */
  public String lastMessage() {
    return messages.last;
  }

  /** The ending is written only once the result is whole. */
  public void end(Status status) throws IOException {
    out.flush();
    out.close();
    messages.line(ENDED + status);
    messages.close();
  }

  private static final class Messages extends PrintStream {
    private volatile String last = "";

    Messages(OutputStream err) {
      super(err, true, UTF_8);
    }

    @Override
    public void println(String message) {
      last = message;
      line(MESSAGE + message.replace("\n", "\n" + MESSAGE));
    }

    /** In one write, so that no line of Spark's gets in between. */
    void line(String text) {
      byte[] bytes = (text + "\n").getBytes(UTF_8);
      write(bytes, 0, bytes.length);
    }
  }
}
