package io.tablewright.files.csv;

import com.github.luben.zstd.ZstdInputStream;
import io.tablewright.api.TablewrightException;
import io.tablewright.api.engine.Storage;
import io.tablewright.files.source.InputFile;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** How a file of text is compressed. */
public enum Packing {
  NONE,
  GZIP,
  BZIP2,
  ZSTD,
  /** The file is an entry of a zip archive. */
  ZIP;

  /** The packing that a file's first four bytes show. */
  public static Packing of(int magic) {
    if (magic >>> Short.SIZE == 0x1F8B) {
      return GZIP;
    }
    if (magic >>> Byte.SIZE == 0x425A68 && Character.isDigit(magic & 0xFF)) {
      return BZIP2;
    }
    return magic == 0x28B52FFD ? ZSTD : NONE;
  }

  InputStream open(InputFile file, String entry, Storage storage) throws IOException {
    if (this == ZIP) {
      ZipFile archive = file.unzip(storage);
      ZipEntry packed = archive.getEntry(entry);
      return new CheckedInputStream(archive.getInputStream(packed), new CRC32()) {
        @Override
        public int read(byte[] into, int from, int length) throws IOException {
          int read = super.read(into, from, length);
          if (read < 0 && getChecksum().getValue() != packed.getCrc()) {
            throw new ZipException("wrong checksum");
          }
          return read;
        }

        @Override
        public void close() throws IOException {
          archive.close();
        }
      };
    }
    InputStream stored = new BufferedInputStream(file.open(storage), 1 << 16);
    try {
      switch (this) {
        case GZIP:
          // The JDK's own stream may stop, without a word, after the first of several members.
          return new GzipCompressorInputStream(stored, true);
        case BZIP2:
          return new BZip2CompressorInputStream(stored, true);
        case ZSTD:
          return new ZstdInputStream(stored);
        default:
          return stored;
      }
    } catch (IOException failure) {
      stored.close();
      throw failure;
    }
  }

  /** Tells damage, which the libraries report as they do a failure of storage, by who threw it. */
  IOException explain(InputFile file, IOException failure) {
    boolean isDamage =
        failure instanceof EOFException
            || failure instanceof ZipException
            || Stream.of(failure.getStackTrace())
                .limit(1)
                .anyMatch(thrower -> thrower.getClassName().matches(".*\\.(compress|zstd)\\..*"));
    if (this != NONE && isDamage) {
      throw TablewrightException.invalid(
              file,
              "its " + name().toLowerCase(Locale.ROOT) + " data is damaged or cut short",
              "Get the file again")
          .causedBy(failure);
    }
    return failure;
  }
}
