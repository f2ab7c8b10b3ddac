package io.tablewright.support.shuffle;

import io.tablewright.api.TablewrightException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Keeps blocks in memory up to a budget, and the rest in a temporary file. Safe for threads. */
public final class Spool implements Closeable {
  private final AtomicLong room;
  private final AtomicLong fileSize = new AtomicLong();
  private @Nullable FileChannel file;

  public Spool(long memory) {
    this.room = new AtomicLong(memory);
  }

  /** A block that can be had back until the spool is closed. */
  public interface Stored {
    Block load() throws IOException;
  }

  public static Cursor<Block> load(Collection<Stored> blocks) {
    Iterator<Stored> remaining = blocks.iterator();
    return () -> remaining.hasNext() ? remaining.next().load() : null;
  }

  public Stored store(Block block) throws IOException {
    int length = block.records.length;
    if (room.addAndGet(-length) >= 0) {
      return () -> block;
    }
    long start = fileSize.getAndAdd(length);
    FileChannel channel = write(ByteBuffer.wrap(block.records), start);
    int partition = block.partition;
    Side side = block.side;
    long counted = block.counted;
    return () -> {
      ByteBuffer read = ByteBuffer.allocate(length);
      while (read.hasRemaining()) {
        if (channel.read(read, start + read.position()) < 0) {
          throw new EOFException("A temporary file was cut short");
        }
      }
      return new Block(partition, side, read.array(), counted);
    };
  }

  private FileChannel write(ByteBuffer bytes, long start) throws IOException {
    try {
      FileChannel channel = file();
      while (bytes.hasRemaining()) {
        channel.write(bytes, start + bytes.position());
      }
      return channel;
    } catch (ClosedChannelException cancelled) {
      throw cancelled;
    } catch (IOException failure) {
      throw TablewrightException.failed(
              System.getProperty("java.io.tmpdir"),
              "a temporary file cannot be written there: " + TablewrightException.describe(failure),
              "Make room, or name another folder in TABLEWRIGHT_JAVA_OPTS=-Djava.io.tmpdir=FOLDER")
          .causedBy(failure);
    }
  }

  private synchronized FileChannel file() throws IOException {
    if (file == null) {
      file =
          FileChannel.open(
              Files.createTempFile("tablewright-shuffle", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    return file;
  }

  @Override
  public synchronized void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
