package howdah.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Steps through valid UTF-8 without making strings. */
public final class Utf8 {
  /** Text is encoded so many characters at a time, so that a long cell is never copied whole. */
  private static final int PIECE = 1024;

  private Utf8() {}

  public static Bytes append(Bytes out, char[] text, int start, int end) {
    byte[] array = out.reserve(end - start);
    int at = out.length();
    int i = start;
    for (; i < end && text[i] < 0x80; i++) {
      array[at++] = (byte) text[i];
    }
    out.setLength(at);
    while (i < end) {
      int next = Math.min(end, i + PIECE);
      next += next < end && Character.isLowSurrogate(text[next]) ? 1 : 0;
      out.append(new String(text, i, next - i).getBytes(UTF_8));
      i = next;
    }
    return out;
  }

  /** The number of bytes in the character that starts with this one. */
  public static int width(byte first) {
    return first >= 0 ? 1 : first < (byte) 0xE0 ? 2 : first < (byte) 0xF0 ? 3 : 4;
  }

  public static int codePointAt(byte[] text, int at) {
    int width = width(text[at]);
    int codePoint = width == 1 ? text[at] : text[at] & (0xFF >> (width + 1));
    for (int i = 1; i < width; i++) {
      codePoint = codePoint << 6 | (text[at + i] & 0x3F);
    }
    return codePoint;
  }

  public static int codePointBefore(byte[] text, int end) {
    int at = end - 1;
    while ((text[at] & 0xC0) == 0x80) {
      at--;
    }
    return codePointAt(text, at);
  }

  public static int length(byte[] text, int start, int end) {
    int length = 0;
    for (int i = start; i < end; i += width(text[i])) {
      length++;
    }
    return length;
  }

  /** The offset after this many characters, or the end if there are fewer. */
  public static int skip(byte[] text, int start, int end, long characters) {
    int at = start;
    for (long i = 0; i < characters && at < end; i++) {
      at += width(text[at]);
    }
    return at;
  }
}
