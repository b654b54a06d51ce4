package howdah.engine.value;

/** Steps through valid UTF-8 without making strings. */
public final class Utf8 {
  private Utf8() {}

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
