package io.tablewright.files.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing array of UTF-8. */
final class TextBuffer {
  private static final int LONG_CHARACTERS = 20;

  private byte[] bytes = new byte[256];
  private int size;

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  void put(int character) {
    reserve(1);
    bytes[size++] = (byte) character;
  }

  void put(byte[] text, int from, int to) {
    reserve(to - from);
    System.arraycopy(text, from, bytes, size, to - from);
    size += to - from;
  }

  void put(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    put(encoded, 0, encoded.length);
  }

  void putNumber(long number) {
    reserve(LONG_CHARACTERS);
    size = NumberOutput.outputLong(number, bytes, size);
  }

  /** The last digits of a number that is not negative, with zeros before it if it has fewer. */
  void putDigits(long number, int digits) {
    reserve(digits);
    long rest = number;
    for (int at = size + digits - 1; at >= size; at--) {
      bytes[at] = (byte) ('0' + rest % 10);
      rest /= 10;
    }
    size += digits;
  }

  /** Writes the content out, and starts anew. */
  void drainTo(OutputStream out) throws IOException {
    out.write(bytes, 0, size);
    size = 0;
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), 2 * bytes.length));
    }
  }
}
