package io.tablewright.files.csv;

import io.tablewright.api.engine.Storage;
import io.tablewright.api.engine.Work;
import io.tablewright.support.batch.ByteWords;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Cuts a CSV file between records, exactly. A line starts either outside quotes or inside, so each
 * chunk of lines is scanned on its own under both assumptions. Joining the scans in order then
 * shows which one held, and gives each stretch its true first line.
 *
 * <p>For example, a chunk may begin at the second of these lines:
 *
 * <pre>
 * 1,"first half
 * second half"
 * 2,plain
 * </pre>
 *
 * If that line starts outside quotes, the chunk's first record starts right there. If inside, it
 * starts at {@code 2,plain}. The chunk before ended inside quotes, so the second answer is taken.
 */
public final class CsvSplitter {
  private static final int FEW_CHUNKS = 4;

  /** If no record starts within so many bytes, the last chunk stays part of the one before. */
  private static final int LAST_SCAN_BYTES = 1 << 20;

  private CsvSplitter() {}

  /** The scans of a {@linkplain CsvSource#isSplittable splittable} file, in so many chunks. */
  public static List<Work<Scan>> scans(CsvSource source, int chunks) {
    List<Work<Scan>> scans = new ArrayList<>();
    long length = source.to() - source.from();
    // Of the last chunk only the start matters. Where that would leave a core idle, the others are
    // halved.
    int parts = chunks <= FEW_CHUNKS ? 2 : 1;
    int last = parts * (chunks - 1);
    for (int i = 0; i <= last; i++) {
      long from = source.from() + length * i / parts / chunks;
      long to =
          i < last
              ? source.from() + length * (i + 1) / parts / chunks
              : Math.min(source.to(), from + LAST_SCAN_BYTES);
      boolean startsChunk = i % parts == 0;
      scans.add(storage -> new Scan(source, from, to, startsChunk).run(storage));
    }
    return scans;
  }

  /** The stretches that the results of all {@link #scans} show. Together they are the file. */
  public static List<CsvSource> join(CsvSource source, List<Scan> scans) {
    List<CsvSource> stretches = new ArrayList<>();
    long from = source.from();
    long firstLine = source.firstLine();
    long line = firstLine;
    boolean isInQuotes = false;
    for (Scan scan : scans) {
      Assumption held = isInQuotes ? scan.inside : scan.outside;
      if (scan.startsChunk && held.firstRecord > from) {
        stretches.add(source.stretch(from, held.firstRecord, firstLine));
        from = held.firstRecord;
        firstLine = line + held.breaksBeforeFirstRecord;
      }
      line += scan.breaks;
      isInQuotes = held.isInQuotes;
    }
    stretches.add(source.stretch(from, source.to(), firstLine));
    return stretches;
  }

  /** What is found in the lines that start within a chunk. Here only a line feed starts one. */
  public static final class Scan implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int BLOCK = 1 << 17;

    /** Whole words, and so few bytes that one byte can count them. */
    private static final int SPAN = 248;

    private static final long RETURNS = ByteWords.repeat('\r');
    private static final long FEEDS = ByteWords.repeat('\n');

    private final CsvSource source;
    private final byte delimiter;
    private final byte quote;
    private final byte escape;

    /** Whether more than a quote and the byte before it decide what a quote does. */
    private final boolean seesEveryByte;

    private final long from;
    private final long to;
    private final boolean startsChunk;
    private final Assumption outside;
    private final Assumption inside;
    private boolean started;
    private long breaks;

    private Scan(CsvSource source, long from, long to, boolean startsChunk) {
      this.startsChunk = startsChunk;
      this.source = source;
      CsvDialect dialect = source.dialect();
      this.delimiter = dialect.delimiterBytes()[0];
      this.quote = dialect.quote();
      this.escape = dialect.escape();
      this.seesEveryByte =
          escape != CsvDialect.NONE
              || (quote != CsvDialect.NONE && dialect.delimiterBytes().length > 1);
      this.outside = new Assumption(false, dialect);
      this.inside = new Assumption(true, dialect);
      this.from = from;
      this.to = to;
    }

    private Scan run(Storage storage) throws IOException {
      // The first byte of a block is the last of the one before, and the file follows a line feed.
      byte[] block = new byte[1 + BLOCK + Long.BYTES];
      block[0] = '\n';
      started = from == source.from();
      long offset = started ? from : from - 1;
      try (FSDataInputStream in = source.file().open(storage)) {
        if (offset > source.from()) {
          in.readFully(offset - 1, block, 0, 1);
        }
        in.seek(offset);
        while (from < to && (started || offset < to)) {
          int length = in.readNBytes(block, 1, (int) Math.min(BLOCK, source.to() - offset));
          if (length == 0 || !scan(block, length + 1, offset - 1)) {
            break;
          }
          block[0] = block[length];
          offset += length;
        }
      }
      return this;
    }

    /** Returns whether to go on. */
    private boolean scan(byte[] block, int end, long base) {
      for (int start = 1; start < end; start += SPAN) {
        int stop = Math.min(end, start + SPAN);
        // Well within the chunk, a line end outside a first record is only one more line.
        boolean isWithin = started && stop < end && base + stop + 1 < to && inside.ignoresLines();
        if (!(isWithin && !seesEveryByte && countLines(block, start))
            && !seeMarks(block, start, stop, base)) {
          return false;
        }
      }
      return true;
    }

    /** Counts the line breaks of a span, unless it has a quote. */
    private boolean countLines(byte[] block, int start) {
      long quotes = ByteWords.repeat(Byte.toUnsignedInt(quote));
      long quoted = 0;
      long sums = 0;
      long afterReturn = block[start - 1] == '\r' ? 0x80 : 0;
      for (int at = start; at < start + SPAN; at += Long.BYTES) {
        long word = ByteWords.get(block, at);
        long returns = ByteWords.allMatches(word, RETURNS);
        long feeds = ByteWords.allMatches(word, FEEDS) & ~(returns << Byte.SIZE | afterReturn);
        quoted |= ByteWords.matches(word, quotes);
        sums += (returns | feeds) >>> 7;
        afterReturn = returns >>> (Long.SIZE - Byte.SIZE);
      }
      breaks += quoted == 0 ? ByteWords.sum(sums) : 0;
      return quoted == 0;
    }

    private boolean seeMarks(byte[] block, int start, int end, long base) {
      long quotes = ByteWords.repeat(Byte.toUnsignedInt(quote));
      for (int word = start; word < end; word += Long.BYTES) {
        long bytes = ByteWords.get(block, word);
        long marks =
            seesEveryByte
                ? ByteWords.HIGH_BITS
                : ByteWords.matches(bytes, quotes)
                    | ByteWords.below(bytes, FieldEnds.PAST_LINE_ENDS);
        for (; marks != 0; marks &= marks - 1) {
          int at = word + ByteWords.first(marks);
          if (at < end && !see(block[at], block[at - 1], base + at)) {
            return false;
          }
        }
      }
      return true;
    }

    private boolean see(byte found, byte before, long position) {
      if (started && seesEveryByte) {
        outside.take(found, position);
        inside.take(found, position);
      }
      // It may be escaped, which only the lines before can tell, so no chunk starts after it.
      if (found == '\n' && before == escape && escape != CsvDialect.NONE) {
        breaks += started ? 1 : 0;
        return true;
      }
      if (found == '\n') {
        if (position + 1 >= to && !started) {
          return false;
        }
        if (started) {
          breaks += before == '\r' ? 0 : 1;
          inside.lineStarts(position + 1, breaks);
        } else {
          outside.lineStarts(position + 1, 0);
        }
        started = true;
        return position + 1 < to;
      }
      if (started && found == quote && quote != CsvDialect.NONE && !seesEveryByte) {
        boolean startsField = before == delimiter || before == '\n' || before == '\r';
        outside.quote(position, startsField);
        inside.quote(position, startsField);
      } else if (started && found == '\r') {
        breaks++;
      }
      return true;
    }
  }

  /** What follows if a chunk's first line starts inside quotes, or if it starts outside. */
  private static final class Assumption implements Serializable {
    private static final long serialVersionUID = 1;

    private boolean isInQuotes;
    private long closedAt = Long.MIN_VALUE;
    private long firstRecord = -1;
    private long breaksBeforeFirstRecord;

    // A dialect with escapes or a long delimiter is scanned byte by byte.
    private final CsvDialect dialect;
    private final int delimiterBytes;
    private long delimiter;
    private boolean isEscaped;
    private boolean startsField = true;

    /** The last bytes of the field, and how many of them could be a delimiter's. */
    private long window;

    private int plainBytes;

    Assumption(boolean isInQuotes, CsvDialect dialect) {
      this.isInQuotes = isInQuotes;
      this.dialect = dialect;
      this.delimiterBytes = dialect.delimiterBytes().length;
      for (byte next : dialect.delimiterBytes()) {
        delimiter = delimiter << Byte.SIZE | Byte.toUnsignedInt(next);
      }
    }

    void take(byte next, long position) {
      boolean wasEscaped = isEscaped;
      isEscaped = !wasEscaped && next == dialect.escape() && next != CsvDialect.NONE;
      if (!wasEscaped && next == dialect.quote() && next != CsvDialect.NONE) {
        quote(position, startsField);
      }
      boolean isPlain = !wasEscaped && !isEscaped && !isInQuotes;
      window = window << Byte.SIZE | Byte.toUnsignedInt(next);
      plainBytes = isPlain ? plainBytes + 1 : 0;
      boolean endsDelimiter =
          plainBytes >= delimiterBytes
              && (window ^ delimiter) << (Long.SIZE - Byte.SIZE * delimiterBytes) == 0;
      startsField = endsDelimiter || (isPlain && (next == '\n' || next == '\r'));
      plainBytes = startsField ? 0 : plainBytes;
    }

    void quote(long position, boolean startsField) {
      if (isInQuotes) {
        isInQuotes = false;
        closedAt = position;
      } else {
        isInQuotes = startsField || closedAt == position - 1;
      }
    }

    boolean ignoresLines() {
      return firstRecord >= 0 || isInQuotes;
    }

    void lineStarts(long position, long breaks) {
      if (firstRecord < 0 && !isInQuotes) {
        firstRecord = position;
        breaksBeforeFirstRecord = breaks;
      }
    }
  }
}
