package io.tablewright.support.parquet.read;

import com.github.luben.zstd.Zstd;
import io.tablewright.api.batch.Batch;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** The pages of one column chunk. A page that is not loaded is neither read nor decompressed. */
final class PageReader {

  private final ColumnMetaData chunk;
  private final FileStream file;
  private final InputStream in;

  private byte[] stored = new byte[0];
  private byte[] content = new byte[0];
  private PageHeader header = new PageHeader();
  private boolean isLoaded;

  PageReader(FSDataInputStream shared, ColumnMetaData chunk, int readAhead) {
    // Writers leave the dictionary's offset at 0, or unset, where there is none.
    long dictionary = chunk.getDictionary_page_offset();
    long data = chunk.getData_page_offset();
    this.chunk = chunk;
    this.file =
        new FileStream(
            shared,
            dictionary > 0 ? Math.min(dictionary, data) : data,
            chunk.getTotal_compressed_size());
    this.in =
        new BufferedInputStream(
            file, (int) Math.min(readAhead, 1 + chunk.getTotal_compressed_size()));
  }

  /** The chunk's size before compression. */
  long bytes() {
    return chunk.getTotal_uncompressed_size();
  }

  /** How many values and NULLs there are. */
  long entries() {
    return chunk.getNum_values();
  }

  /** Lets go of the last page's memory. */
  void release() {
    stored = new byte[0];
    content = new byte[0];
  }

  /** Moves to the next page. */
  PageHeader next() throws IOException {
    for (long left = isLoaded ? 0 : header.getCompressed_page_size(); left > 0; ) {
      left -= in.skip(left);
    }
    try {
      header = Util.readPageHeader(in);
    } catch (IOException unread) {
      // Thrift reports a failure of storage in the same way as nonsense.
      if (file.failure != null) {
        throw file.failure;
      }
      throw new ParquetDecodingException("a page has no valid header", unread);
    }
    require(
        header.getCompressed_page_size() <= chunk.getTotal_compressed_size()
            && header.getCompressed_page_size() >= 0
            && header.getUncompressed_page_size() >= 0,
        "a page has an impossible size");
    isLoaded = false;
    return header;
  }

  /** The content of the page, which is valid until the next is loaded. */
  PageBytes load() throws IOException {
    int storedSize = header.getCompressed_page_size();
    int size = header.getUncompressed_page_size();
    stored = PageBytes.roomFor(storedSize, stored);
    IOUtils.readFully(in, stored, 0, storedSize);
    isLoaded = true;
    if (header.isSetCrc()) {
      CRC32 sum = new CRC32();
      sum.update(stored, 0, storedSize);
      require((int) sum.getValue() == header.getCrc(), "a page does not match its checksum");
    }
    // A page of the second kind never compresses its levels, and need not compress the rest.
    DataPageHeaderV2 second = header.getData_page_header_v2();
    int plain =
        second == null
            ? 0
            : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
    if (chunk.getCodec() == CompressionCodec.UNCOMPRESSED
        || plain == size
        || (second != null && !second.isIs_compressed())) {
      return new PageBytes(stored, 0, Math.min(size, storedSize));
    }
    content = PageBytes.roomFor(size, content);
    System.arraycopy(stored, 0, content, 0, plain);
    require(
        plain + decompress(plain, storedSize - plain, size - plain) == size, "a page is cut short");
    if (storedSize > Batch.FULL_BYTES) {
      stored = new byte[0];
    }
    return new PageBytes(content, 0, size);
  }

  private long decompress(int from, int storedSize, int size) {
    try {
      switch (chunk.getCodec()) {
        case SNAPPY:
          // The library writes as much as the data claims, wherever the array ends.
          require(
              Snappy.uncompressedLength(stored, from, storedSize) == size, "a page has two sizes");
          return Snappy.uncompress(stored, from, storedSize, content, from);
        case ZSTD:
          return Zstd.decompressByteArray(content, from, size, stored, from, storedSize);
        case GZIP:
          try (InputStream gzip =
              new GZIPInputStream(new ByteArrayInputStream(stored, from, storedSize), 1 << 16)) {
            return gzip.readNBytes(content, from, size);
          }
        case LZ4_RAW:
          return lz4(from, storedSize, from, size);
        case LZ4:
          return framedLz4(from, storedSize, size);
        default:
          throw new UnsupportedOperationException(
              "its compression " + chunk.getCodec() + " is not supported");
      }
    } catch (IOException malformed) {
      throw new ParquetDecodingException("a page cannot be decompressed", malformed);
    }
  }

  /** Hadoop puts both sizes before each block. Early releases of pyarrow did not. */
  private int framedLz4(int from, int storedSize, int size) {
    ByteBuffer frames = ByteBuffer.wrap(stored, from, storedSize);
    int done = 0;
    while (frames.remaining() > 2 * Integer.BYTES) {
      int length = frames.getInt();
      int packed = frames.getInt();
      if (length < 0 || length > size - done || packed < 0 || packed > frames.remaining()) {
        return lz4(from, storedSize, from, size);
      }
      done += lz4(frames.position(), packed, from + done, length);
      frames.position(frames.position() + packed);
    }
    return done > 0 ? done : lz4(from, storedSize, from, size);
  }

  private int lz4(int from, int length, int to, int size) {
    return LZ4Factory.safeInstance()
        .safeDecompressor()
        .decompress(stored, from, length, content, to, size);
  }

  static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new ParquetDecodingException(otherwise);
    }
  }

  /** A position of its own in a file that all columns share. */
  private static final class FileStream extends InputStream {
    private final FSDataInputStream file;
    private final long end;
    private long position;
    private @Nullable IOException failure;

    FileStream(FSDataInputStream file, long position, long length) {
      this.end = position + length;
      this.file = file;
      this.position = position;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
      try {
        // After a seek, HDFS would open a new stream to the block's end, and give only one packet.
        // Old writers understate a chunk's size, so reading may go on past its end.
        int read =
            file.read(
                position,
                into,
                from,
                position < end ? (int) Math.min(length, end - position) : length);
        position += Math.max(0, read);
        return read;
      } catch (IOException failed) {
        failure = failed;
        throw failed;
      }
    }

    @Override
    public long skip(long bytes) {
      position += bytes;
      return bytes;
    }
  }
}
