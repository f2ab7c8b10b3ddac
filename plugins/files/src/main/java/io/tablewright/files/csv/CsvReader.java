package io.tablewright.files.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tablewright.api.TablewrightException;
import io.tablewright.files.source.Cells;
import io.tablewright.files.source.RecordSource;
import io.tablewright.support.batch.ByteWords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of UTF-8 CSV in place, eight bytes at a time. A quote opens a field only at its
 * start, and is an ordinary character elsewhere; {@link CsvSplitter} relies on just that.
 */
final class CsvReader implements RecordSource.Reader {

  private static final int INCOMPLETE = -1;
  private static final int DECODED_AT_ONCE = 24;

  private final CsvSource source;
  private final InputStream in;
  private final byte delimiter;

  /** All of it, where it is longer than its first byte. */
  private final byte[] longDelimiter;

  private final byte quote;
  private final long quotes;
  private final byte escape;
  private final long escapes;
  private final boolean isPadded;
  private final Cells cells = new Cells();
  private final FieldEnds ends;
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer decoded = CharBuffer.allocate(DECODED_AT_ONCE);

  /** A line feed stands guard at {@link #limit}, with a word of room behind it. */
  private byte[] buffer = new byte[1 << 17];

  private byte[] unescaped = new byte[0];
  private int position;
  private int limit;
  private int validated;
  private boolean ended;
  private long line;
  private int recordStart;
  private int recordEnd;
  private int innerBreaks;
  private boolean hasEscapes;

  CsvReader(CsvSource source, InputStream in) {
    this.source = source;
    this.in = in;
    longDelimiter = source.dialect().delimiterBytes();
    delimiter = longDelimiter[0];
    ends = new FieldEnds(delimiter);
    quote = source.dialect().quote();
    quotes = ByteWords.repeat(Byte.toUnsignedInt(quote));
    escape = source.dialect().escape();
    escapes = ByteWords.repeat(Byte.toUnsignedInt(escape));
    isPadded = source.isPadded();
    line = source.firstLine();
    buffer[0] = '\n';
    ends.find(buffer, 1);
  }

  @Override
  public @Nullable Cells next() throws IOException {
    while (position < limit || !ended) {
      if (readRecord()) {
        return cells;
      }
      fill();
    }
    return null;
  }

  /** Returns false if the record runs past the buffer. It is then read again from its start. */
  private boolean readRecord() {
    byte[] bytes = buffer;
    cells.begin(line);
    innerBreaks = 0;
    hasEscapes = false;
    int width = longDelimiter.length;
    int at = position - width;
    do {
      int start = isPadded ? skipSpaces(at + width) : at + width;
      if (bytes[start] == quote) {
        at = readQuoted(start + 1);
        if (at == INCOMPLETE) {
          return false;
        }
      } else {
        at = endOfField(start);
        add(start, at, Cells.TEXT);
      }
    } while (bytes[at] == delimiter);
    if (at + 1 >= limit && !ended) {
      return false;
    }
    recordStart = position;
    recordEnd = at;
    position = Math.min(limit, at + (bytes[at] == '\r' && bytes[at + 1] == '\n' ? 2 : 1));
    line += innerBreaks + 1;
    cells.spans(innerBreaks + 1);
    cells.lieIn(hasEscapes ? unescape() : bytes);
    return true;
  }

  private int endOfField(int start) {
    if (escape != CsvDialect.NONE) {
      return endOfEscapedField(start);
    }
    int at = ends.next(start);
    while (!endsField(at)) {
      at = ends.next(at + 1);
    }
    return at;
  }

  private int endOfEscapedField(int start) {
    int at = start;
    while (!endsField(at)) {
      at = buffer[at] == escape ? skipEscaped(at + 1) : at + 1;
    }
    return at;
  }

  /** Moves past the character after an escape. At the end of the buffer there is none. */
  private int skipEscaped(int at) {
    hasEscapes = true;
    countBreak(buffer[at], at + 1);
    return Math.min(at + 1, limit);
  }

  private void countBreak(byte found, int next) {
    innerBreaks +=
        next <= limit && (found == '\n' || (found == '\r' && buffer[next] != '\n')) ? 1 : 0;
  }

  private int readQuoted(int start) {
    byte[] bytes = buffer;
    int breaksBefore = innerBreaks;
    int at = start;
    while (true) {
      long word = ByteWords.get(bytes, at);
      long stops =
          ByteWords.matches(word, quotes)
              | ByteWords.matches(word, escapes)
              | ByteWords.below(word, FieldEnds.PAST_LINE_ENDS);
      at += ByteWords.first(stops);
      if (stops == 0) {
        continue;
      }
      if (at >= limit) {
        if (ended) {
          throw unclosedQuote(breaksBefore, "the file ends first");
        }
        return INCOMPLETE;
      }
      byte found = bytes[at++];
      if (found == escape && escape != CsvDialect.NONE) {
        at = skipEscaped(at);
      } else if (found != quote) {
        countBreak(found, at);
      } else if (bytes[at] == quote) {
        hasEscapes = true;
        at++;
      } else {
        add(start, at - 1, Cells.QUOTED);
        return endsField(at) ? at : readAfterQuote(at, breaksBefore);
      }
    }
  }

  private int readAfterQuote(int start, int breaksBefore) {
    int at = skipSpaces(start);
    if (endsField(at)) {
      return at;
    }
    if (innerBreaks > breaksBefore) {
      throw unclosedQuote(
          breaksBefore, "the next quote, in line " + (line + innerBreaks) + ", has text after it");
    }
    cells.spoil(
        "text after a closing quote (if quotes are ordinary characters here, pass --quote none; if a backslash escapes them, --escape)");
    return endOfField(at);
  }

  private boolean endsField(int at) {
    byte next = buffer[at];
    if (next != delimiter) {
      return next == '\n' || next == '\r';
    }
    int width = longDelimiter.length;
    return width == 1 || Arrays.equals(buffer, at, at + width, longDelimiter, 0, width);
  }

  private int skipSpaces(int start) {
    int at = start;
    while (buffer[at] == ' ' && delimiter != ' ') {
      at++;
    }
    return at;
  }

  private void add(int start, int end, byte kind) {
    if (!cells.add(start, end, kind)) {
      throw fault(line, "it has more than " + Cells.MAX_CELLS + " fields", "Check --delimiter");
    }
  }

  /**
   * Copies the cells without their escapes and doubled quotes, which leaves the raw record as it
   * is.
   */
  private byte[] unescape() {
    if (unescaped.length < recordEnd - recordStart) {
      unescaped = new byte[2 * (recordEnd - recordStart)];
    }
    byte[] from = buffer;
    byte[] to = unescaped;
    int used = 0;
    for (int cell = 0; cell < cells.size(); cell++) {
      int start = used;
      int end = cells.end(cell);
      boolean isQuoted = cells.kind(cell) == Cells.QUOTED;
      for (int at = cells.start(cell); at < end; ) {
        int mark = nextMark(at, end, isQuoted);
        System.arraycopy(from, at, to, used, mark - at);
        used += mark - at;
        boolean isNull =
            !isQuoted && mark == cells.start(cell) && mark + 2 == end && from[mark + 1] == 'N';
        if (mark < end && !isNull) {
          to[used++] = mark + 1 == end ? from[mark] : meaning(from[mark], from[mark + 1]);
        }
        at = mark + 2;
      }
      cells.move(cell, start, used);
    }
    return to;
  }

  /** Where the next escape or doubled quote of a cell is, or else its end. */
  private int nextMark(int start, int end, boolean isQuoted) {
    for (int at = start; at < end; at += Long.BYTES) {
      long word = ByteWords.get(buffer, at);
      long marks =
          ByteWords.matches(word, isQuoted ? quotes : escapes) | ByteWords.matches(word, escapes);
      if (marks != 0) {
        return Math.min(end, at + ByteWords.first(marks));
      }
    }
    return end;
  }

  /** After a backslash, some letters stand for control characters, as in MySQL and PostgreSQL. */
  private static byte meaning(byte mark, byte next) {
    int letter = mark == '\\' ? "ntrbZ0".indexOf(next) : -1;
    return letter < 0 ? next : (byte) "\n\t\r\b\032\0".charAt(letter);
  }

  private void fill() throws IOException {
    int kept = limit - position;
    if (kept > Cells.MAX_BYTES) {
      throw fault(
          line,
          "the record is longer than " + (Cells.MAX_BYTES >> 20) + " MB",
          "Look there for a quote that is not closed");
    }
    byte[] next = kept > buffer.length / 2 ? new byte[2 * buffer.length] : buffer;
    System.arraycopy(buffer, position, next, 0, kept);
    buffer = next;
    validated -= position;
    position = 0;
    int room = buffer.length - FieldEnds.SPARE_BYTES - kept;
    try {
      limit = kept + in.readNBytes(buffer, kept, room);
    } catch (CharacterCodingException undecodable) {
      throw undecodable(source.file().toString());
    } catch (IOException failure) {
      throw source.packing().explain(source.file(), failure);
    }
    ended = limit < kept + room;
    buffer[limit] = '\n';
    ends.find(buffer, limit + 1);
    validate();
  }

  private void validate() {
    ByteBuffer bytes = ByteBuffer.wrap(buffer);
    int at = skipAscii(validated);
    while (at < limit) {
      bytes.limit(Math.min(at + DECODED_AT_ONCE, limit)).position(at);
      boolean isMalformed = decoder.decode(bytes, decoded.clear(), false).isError();
      boolean isCut = bytes.position() == at;
      if (isMalformed || (isCut && ended)) {
        long breaks = IntStream.range(0, bytes.position()).filter(i -> buffer[i] == '\n').count();
        throw undecodable(source.describe() + ", line " + (line + breaks));
      }
      if (isCut) {
        break;
      }
      at = skipAscii(bytes.position());
    }
    validated = at;
  }

  private int skipAscii(int start) {
    byte[] bytes = buffer;
    for (int at = start; at < limit; at += Long.BYTES) {
      long marks = ByteWords.get(bytes, at) & ByteWords.HIGH_BITS;
      if (marks != 0) {
        return Math.min(limit, at + ByteWords.first(marks));
      }
    }
    return limit;
  }

  private TablewrightException undecodable(String place) {
    return TablewrightException.invalid(
        place,
        "it has bytes that are not " + source.encoding(),
        "Name the file's encoding with --encoding, such as GBK or windows-1252");
  }

  private TablewrightException unclosedQuote(int breaksBefore, String evidence) {
    return fault(
        line + breaksBefore,
        "a quote is not closed: " + evidence,
        "Close it, or pass --quote none if quotes are ordinary characters here");
  }

  private TablewrightException fault(long where, String cause, String remedy) {
    return TablewrightException.invalid(source.describe() + ", line " + where, cause, remedy);
  }

  @Override
  public String raw() {
    return new String(buffer, recordStart, recordEnd - recordStart, UTF_8);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
