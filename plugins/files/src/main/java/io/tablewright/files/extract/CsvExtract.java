package io.tablewright.files.extract;

import io.tablewright.support.JoinedFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.Set;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.spark.sql.types.StructType;

/** CSV by RFC 4180, in UTF-8. NULL is an empty field, and empty text is {@code ""}. */
final class CsvExtract implements ExtractFormat {
  private static final long serialVersionUID = 1;

  /** Within a tenth of the default level's size, in half its time. */
  private static final int GZIP_LEVEL = 3;

  /** With the other separators that a reader might look for. */
  private static final boolean[] NEEDS_QUOTES = new boolean[256];

  static {
    "\",;|\t\r\n\001".chars().forEach(mark -> NEEDS_QUOTES[mark] = true);
  }

  private final StructType columns;
  private final ZoneId zone;
  private final boolean isGzipped;

  CsvExtract(StructType columns, ZoneId zone, boolean isGzipped) {
    this.columns = columns;
    this.zone = zone;
    this.isGzipped = isGzipped;
  }

  @Override
  public Encoder encoder(Set<String> cautions) {
    ValueSpelling[] spellings = ValueSpelling.of(columns, zone, cautions);
    Lookalikes lookalikes = new Lookalikes(columns, cautions);
    return (values, row, out) -> {
      lookalikes.inspect(values, row);
      for (int i = 0; i < spellings.length; i++) {
        if (i > 0) {
          out.put(',');
        }
        if (!values[i].isNull(row)) {
          if (values[i].isOfBytes()) {
            field(spellings[i].text(values[i], row), out);
          } else {
            spellings[i].write(values[i], row, out);
          }
        }
      }
      out.put('\n');
    };
  }

  private static void field(TextBuffer text, TextBuffer out) {
    byte[] bytes = text.bytes();
    int size = text.size();
    // A byte-order mark starts with 0xEF.
    boolean isQuoted =
        size == 0 || bytes[0] == ' ' || bytes[0] == (byte) 0xEF || bytes[size - 1] == ' ';
    for (int at = 0; at < size; at++) {
      isQuoted |= NEEDS_QUOTES[bytes[at] & 0xFF];
    }
    if (!isQuoted) {
      out.put(bytes, 0, size);
      return;
    }
    out.put('"');
    int from = 0;
    for (int at = 0; at < size; at++) {
      if (bytes[at] == '"') {
        out.put(bytes, from, at + 1);
        from = at;
      }
    }
    out.put(bytes, from, size);
    out.put('"');
  }

  /** Packed parts can follow one another, so all cores compress. */
  @Override
  public OutputStream packing(OutputStream part) throws IOException {
    GzipParameters settings = new GzipParameters();
    settings.setCompressionLevel(GZIP_LEVEL);
    return isGzipped
        ? new GzipCompressorOutputStream(new BufferedOutputStream(part), settings)
        : part;
  }

  @Override
  public void join(JoinedFile parts, OutputStream out) throws IOException {
    TextBuffer header = new TextBuffer();
    for (int i = 0; i < columns.size(); i++) {
      TextBuffer name = new TextBuffer();
      name.put(columns.apply(i).name());
      field(name, header);
      header.put(i + 1 < columns.size() ? ',' : '\n');
    }
    try (OutputStream first = packing(CloseShieldOutputStream.wrap(out))) {
      header.drainTo(first);
    }
    parts.readParts(part -> part.transferTo(out));
  }
}
