package io.tablewright.files.csv;

import io.tablewright.api.engine.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * Unpacks the next part of a stream on another thread, as a packed file cannot be split. Spark's
 * and Commons IO's streams of this kind take the EOFException of a file that is cut short for its
 * end.
 */
final class ReadAhead extends InputStream {
  private static final int PART_BYTES = 1 << 19;

  private final InputStream in;
  private final Storage storage;
  private InputStream part = InputStream.nullInputStream();
  private Storage.Pending<InputStream> next;
  private boolean isClosed;

  ReadAhead(InputStream in, Storage storage) {
    this.in = in;
    this.storage = storage;
    this.next = storage.submit(this::readPart);
  }

  private synchronized InputStream readPart() throws IOException {
    byte[] bytes = new byte[PART_BYTES];
    return new ByteArrayInputStream(bytes, 0, isClosed ? 0 : in.readNBytes(bytes, 0, PART_BYTES));
  }

  private InputStream part() throws IOException {
    if (part.available() == 0) {
      part = next.get();
      next = part.available() == 0 ? next : storage.submit(this::readPart);
    }
    return part;
  }

  @Override
  public int read() throws IOException {
    return part().read();
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    return length == 0 ? 0 : part().read(into, from, length);
  }

  /** It waits for a part that is being read. */
  @Override
  public synchronized void close() throws IOException {
    isClosed = true;
    in.close();
  }
}
