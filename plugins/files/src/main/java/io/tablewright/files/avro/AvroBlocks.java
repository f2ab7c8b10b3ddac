package io.tablewright.files.avro;

import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import java.io.IOException;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** An open Avro file. The library alone takes one that is cut short for a whole one. */
final class AvroBlocks extends DataFileReader<GenericRecord> {
  final String name;
  private final long length;

  AvroBlocks(Storage storage, Path file) throws IOException {
    this(new Input(storage.fileSystem(file), file), Storage.display(file));
  }

  private AvroBlocks(Input input, String name) throws IOException {
    super(input, new GenericDatumReader<>());
    this.name = name;
    this.length = input.length;
  }

  /** Whether a record follows in a block that starts before {@code end}. */
  boolean hasNextBefore(long end) throws IOException {
    if (!hasNext() && previousSync() < length && !pastSync(end)) {
      throw TablewrightException.invalid(name, "it is cut short", "Get the file again");
    }
    return hasNext() && !pastSync(end);
  }

  long count() throws IOException {
    long rows = 0;
    while (hasNextBefore(length)) {
      rows += getBlockCount();
      nextBlock();
      blockFinished();
    }
    return rows;
  }

  private static final class Input implements SeekableInput {
    private final long length;
    private final FSDataInputStream in;

    Input(FileSystem files, Path file) throws IOException {
      this.length = files.getFileStatus(file).getLen();
      this.in = files.open(file);
    }

    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public long tell() throws IOException {
      return in.getPos();
    }

    @Override
    public long length() {
      return length;
    }

    @Override
    public int read(byte[] into, int from, int count) throws IOException {
      return in.read(into, from, count);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
