package howdah.engine.shuffle;

import howdah.engine.row.RowFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;

/**
 * Encodes values so that comparing keys byte by byte gives Howdah's order: numbers by value, text
 * by code point, nulls last in both directions. The shuffle then needs no comparator of ours.
 *
 * <p>A field is a marker and, unless it is null, a body that ends in a zero byte. Text is its own
 * body. A number's is the count of its whole digits, then its digits and point. A negative number's
 * body has every bit flipped, and so has the whole of a descending field. No field is a prefix of
 * another, so keys that share their first fields sort together.
 */
public final class KeyFormat {
  private static final byte NEGATIVE = 1;
  private static final byte NOT_NEGATIVE = 2;
  private static final byte TEXT = 3;
  private static final byte NULL = (byte) 0xFF;

  /** Stands for a count of whole digits that follows in four bytes. */
  private static final int LONG_COUNT = 0xFF;

  private KeyFormat() {}

  public static void append(Bytes key, Value value, boolean numeric, boolean descending) {
    if (value.isNull()) {
      key.append(NULL);
      return;
    }
    int field = key.length();
    if (numeric) {
      appendNumber(key, value.bytes(), value.start(), value.end());
    } else {
      key.append(TEXT).append(value.bytes(), value.start(), value.end()).append(0);
    }
    if (descending) {
      flip(key, field);
    }
  }

  private static void appendNumber(Bytes key, byte[] text, int start, int end) {
    boolean negative = text[start] == '-';
    int first = negative ? start + 1 : start;
    int point = first;
    while (point < end && text[point] != '.') {
      point++;
    }
    int body = key.append(negative ? NEGATIVE : NOT_NEGATIVE).length();
    if (point - first < LONG_COUNT) {
      key.append(point - first);
    } else {
      key.append(LONG_COUNT).appendFixed(point - first, 4);
    }
    key.append(text, first, end).append(0);
    if (negative) {
      flip(key, body);
    }
  }

  private static void flip(Bytes bytes, int from) {
    byte[] array = bytes.array();
    for (int i = from; i < bytes.length(); i++) {
      array[i] = (byte) ~array[i];
    }
  }

  /** The offset after this many fields. */
  public static int skip(byte[] key, int start, int fields) {
    int at = start;
    for (int i = 0; i < fields; i++) {
      at = key[at] == NULL ? at + 1 : terminator(key, at) + 1;
    }
    return at;
  }

  /** Reads an ascending field, and returns the offset after it. */
  public static int read(byte[] key, int field, Value into) {
    if (key[field] == NULL) {
      into.setNull();
      return field + 1;
    }
    int start = content(key, field);
    int end = terminator(key, field);
    if (key[field] == NEGATIVE) {
      Bytes text = into.buffer().append('-').append(key, start, end);
      flip(text, 1);
      into.setText(text);
    } else {
      into.setText(key, start, end);
    }
    return end + 1;
  }

  /** Appends the ascending fields between two offsets to a row as cells. */
  public static void appendCells(byte[] key, int start, int end, Bytes row, Value scratch) {
    for (int at = start; at < end; ) {
      at = read(key, at, scratch);
      RowFormat.appendCell(row, scratch);
    }
  }

  /** Whether the field at this offset is null. */
  public static boolean isNull(byte[] key, int field) {
    return key[field] == NULL;
  }

  private static int content(byte[] key, int field) {
    if (key[field] == TEXT || key[field] == ~TEXT) {
      return field + 1;
    }
    return field + (((key[field + 1] ^ flipped(key[field])) & 0xFF) == LONG_COUNT ? 6 : 2);
  }

  private static int terminator(byte[] key, int field) {
    int zero = flipped(key[field]);
    int at = content(key, field);
    while (key[at] != zero) {
      at++;
    }
    return at;
  }

  /** All ones if the body after this marker is flipped, otherwise zero. */
  private static int flipped(byte marker) {
    return marker == NEGATIVE || marker == ~NOT_NEGATIVE || marker == ~TEXT ? -1 : 0;
  }
}
