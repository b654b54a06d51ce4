package howdah.format.csv;

import howdah.engine.spelling.Characters;
import howdah.format.text.FileText;
import howdah.format.text.TextFault;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.UnaryOperator;

/** One record's cells, as ranges of one array. It is reused, so that a cell costs no object. */
public final class CsvRecord implements Serializable {
  private static final long serialVersionUID = 1;

  /** What the parser found. Except for {@code CELLS}, the one cell is the start of the line. */
  public enum Outcome {
    CELLS,
    COMMENT,
    UNCLOSED_QUOTE,
    TEXT_AFTER_QUOTE,
    TOO_LONG,
    TOO_WIDE
  }

  private static final char FIRST_COMBINING = '\u0300';

  char[] chars = new char[0];
  int length;
  int[] starts = new int[8];
  int[] ends = new int[8];
  boolean[] quoted = new boolean[8];

  /** How many cells are in the arrays. {@link #size} also counts empty ones past the limit. */
  int stored;

  int size;
  long line;
  long firstLine;
  long lastLine;
  Outcome outcome = Outcome.CELLS;
  boolean padded;
  boolean mayNeedCleaning;

  void clear() {
    stored = 0;
    size = 0;

    padded = false;
    mayNeedCleaning = false;
    outcome = Outcome.CELLS;
  }

  void add(int start, int end, boolean inQuotes) {
    if (stored == starts.length) {
      starts = Arrays.copyOf(starts, 2 * stored);
      ends = Arrays.copyOf(ends, 2 * stored);
      quoted = Arrays.copyOf(quoted, 2 * stored);
    }
    starts[stored] = start;
    ends[stored] = end;
    quoted[stored++] = inQuotes;
  }

  void copyText(char[] source, int start, int end) {
    length = end - start;
    if (chars.length < length) {
      chars = new char[length + Math.min(length, 256)];
    }
    System.arraycopy(source, start, chars, 0, length);
  }

  /** Cleans the cells with {@link FileText#clean}, and refuses a record that is past a limit. */
  public void cleanAndCheck(FileText text) {
    if (outcome == Outcome.TOO_WIDE) {
      throw text.refuse(TextFault.Kind.TOO_WIDE, line);
    }
    if (mayNeedCleaning) {
      clean(cell -> text.clean(cell, line));
    }
    if (outcome == Outcome.TOO_LONG || exceeds(text.limits().lineBytes)) {
      throw text.refuse(TextFault.Kind.TOO_LONG, line);
    }
  }

  /** Rewrites each cell that has a NUL, or a character that NFC may change. */
  private void clean(UnaryOperator<String> cleaner) {
    for (int cell = 0; cell < stored; cell++) {
      int at = starts[cell];
      while (at < ends[cell] && chars[at] != 0 && chars[at] < FIRST_COMBINING) {
        at++;
      }
      if (at < ends[cell]) {
        replace(cell, cleaner.apply(cell(cell)));
      }
    }
  }

  private void replace(int cell, String text) {
    if (text.length() > ends[cell] - starts[cell]) {
      if (length + text.length() > chars.length) {
        chars = Arrays.copyOf(chars, length + Math.max(text.length(), length >> 2));
      }
      starts[cell] = length;
      length += text.length();
    }
    text.getChars(0, text.length(), chars, starts[cell]);
    ends[cell] = starts[cell] + text.length();
  }

  /** Makes the line numbers count from the start of the file, and not of the piece. */
  public void shiftLines(long linesBefore) {
    line += linesBefore;
    firstLine += linesBefore;
    lastLine += linesBefore;
  }

  public Outcome outcome() {
    return outcome;
  }

  /** The line on which the record starts or, if a quote is broken, on which that quote opens. */
  public long line() {
    return line;
  }

  public long firstLine() {
    return firstLine;
  }

  public long lastLine() {
    return lastLine;
  }

  public int size() {
    return size;
  }

  /** The number of cells, less the empty ones at the end. */
  public int filled() {
    int filled = stored;
    while (filled > 0 && starts[filled - 1] == ends[filled - 1]) {
      filled--;
    }
    return filled;
  }

  /** Whether it has nothing but delimiters and spaces. A pair of quotes makes a line a row. */
  public boolean isBlank() {
    for (int cell = 0; cell < stored; cell++) {
      for (int at = starts[cell]; at < ends[cell]; at++) {
        if (!Characters.isSpace(chars[at])) {
          return false;
        }
      }
      if (quoted[cell]) {
        return false;
      }
    }
    return true;
  }

  /** Whether a space follows a delimiter, as one follows a comma in a sentence. */
  public boolean isPadded() {
    return padded;
  }

  public char[] chars() {
    return chars;
  }

  /** A cell past the record's last is empty. */
  public int start(int cell) {
    return cell < stored ? starts[cell] : 0;
  }

  public int end(int cell) {
    return cell < stored ? ends[cell] : 0;
  }

  public boolean isQuoted(int cell) {
    return cell < stored && quoted[cell];
  }

  public String cell(int cell) {
    return cell(cell, Integer.MAX_VALUE);
  }

  public String cell(int cell, int longest) {
    return new String(chars, start(cell), Math.min(longest, end(cell) - start(cell)));
  }

  /** Whether the cells, with one byte between each two, exceed {@code limit} bytes of UTF-8. */
  private boolean exceeds(int limit) {
    long bytes = size - 1L;
    for (int cell = 0; 3L * length + size > limit && cell < stored; cell++) {
      for (int at = starts[cell]; at < ends[cell]; at++) {
        char next = chars[at];
        bytes += next < 0x80 ? 1 : (next < 0x800 || Character.isSurrogate(next)) ? 2 : 3;
      }
    }
    return bytes > limit;
  }
}
