package howdah.format.csv;

import howdah.engine.spelling.Characters;
import howdah.format.csv.CsvRecord.Outcome;
import howdah.format.row.RowFormat;
import howdah.format.text.FileText;
import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * Parses RFC 4180 and its common variants. A record is scanned where it lies in the buffer, and
 * scanned again from its start if the buffer ended first. That keeps the loops free of state, and
 * lets a record whose quote is broken give its later lines back.
 */
public final class CsvParser {
  private static final int FIRST_BUFFER = 32 << 10;

  /** The most characters that are kept of a comment or a broken line. */
  private static final int LONGEST_EXCERPT = 4000;

  /** What {@link #scan} returns if the buffer ends before the record does. */
  private static final int NEEDS_MORE = -1;

  /** Room in a record for its quotes and padding, which the limit on a row does not count. */
  private static final int MARKUP = 1 << 20;

  private final Reader in;
  private final Dialect dialect;
  private final int mostChars;
  private final int mostCells;
  private final LongConsumer beforeLongRecord;

  /** A line feed follows the text, so that loops over a line need not test for the end. */
  private char[] buffer = new char[FIRST_BUFFER + 1];

  private int limit;
  private boolean exhausted;
  private int recordStart;
  private int next;
  private long line = 1;
  private long recordLine;
  private boolean hasEscapes;
  private int lineBreaks;

  /** Where the latest quoted cell opened, and how many line breaks the record had by then. */
  private int quoteStart;

  private int lineBreaksBeforeQuote;

  /** How many more characters may be scanned twice. Only a file of broken quotes runs out. */
  private long rescanAllowance;

  /** {@code beforeLongRecord} is given the buffer's size before a long record makes it grow. */
  public CsvParser(
      Reader in, Dialect dialect, int mostChars, int mostCells, LongConsumer beforeLongRecord) {
    this.in = in;
    this.dialect = dialect;
    this.mostChars = mostChars;
    this.mostCells = mostCells;
    this.beforeLongRecord = beforeLongRecord;
    rescanAllowance = 8L * mostChars;
  }

  /** Reads a file's text within its limits. Call {@link CsvRecord#cleanAndCheck} on each record. */
  public static CsvParser of(FileText text, Dialect dialect) {
    return new CsvParser(
        text.reader(),
        dialect,
        text.limits().lineBytes + MARKUP,
        text.limits().columns,
        text::expectLongRows);
  }

  /** Reads the next record, blank ones included. None can follow one that is too long. */
  public boolean read(CsvRecord record) throws IOException {
    if (!begin(record)) {
      return false;
    }
    if (startsWithComment()) {
      takeLine(record, Outcome.COMMENT);
      return true;
    }
    int end;
    while ((end = scan(record)) == NEEDS_MORE) {
      if (!fill()) {
        end = limit;
        record.outcome = lineBreaks > 0 ? Outcome.UNCLOSED_QUOTE : Outcome.TOO_LONG;
        break;
      }
    }
    if (record.outcome == Outcome.CELLS) {
      take(record, end);
    } else {
      takeBroken(record, end);
    }
    return true;
  }

  /** Reads the next line as a comment, whatever quotes it has. */
  public boolean readLine(CsvRecord record) throws IOException {
    boolean more = begin(record);
    if (more) {
      takeLine(record, Outcome.COMMENT);
    }
    return more;
  }

  /** Takes the first line of the record just read as a comment, and gives its other lines back. */
  public void rereadAsComment(CsvRecord record) throws IOException {
    rescanAllowance -= next - recordStart;
    line = recordLine;
    takeLine(record, Outcome.COMMENT);
  }

  private boolean begin(CsvRecord record) throws IOException {
    recordStart = next;
    recordLine = line;
    record.line = line;
    record.firstLine = line;
    if (limit - recordStart <= dialect.comment.length() && !exhausted) {
      fill();
    }
    return recordStart < limit;
  }

  private boolean startsWithComment() {
    String comment = dialect.comment;
    int same = 0;
    while (same < comment.length() && buffer[recordStart + same] == comment.charAt(same)) {
      same++;
    }
    return same > 0 && same == comment.length();
  }

  /** Finds the record's cells, and returns the offset of its line break or of what broke it. */
  private int scan(CsvRecord record) {
    char[] text = buffer;
    char delimiter = dialect.delimiter;
    record.clear();
    hasEscapes = dialect.backslashEscapes;
    lineBreaks = 0;
    // Each character minus one is ORed into seen, which so exceeds nine bits only after a NUL or a
    // character beyond the Latin letters. Only those may need cleaning.
    int seen = 0;
    // Files that were joined end to end keep their byte-order marks.
    for (int at = text[recordStart] == '\uFEFF' ? recordStart + 1 : recordStart; ; at++) {
      boolean afterSpace = text[at] == ' ' && record.size > 0;
      int start = skipPadding(dialect.linedUp ? skipSpaces(at) : at);
      int end;
      boolean quoted = text[start] == dialect.quote;
      if (quoted) {
        end = closingQuote(record, ++start);
        at = end < limit ? skipPadding(end + 1) : limit;
      } else {
        char character;
        for (at = start;
            (character = text[at]) != delimiter && character != '\n' && character != '\r';
            at++) {
          seen |= character - 1;
        }
        end = at;
        while (end > start && isPadding(text[end - 1])) {
          end--;
        }
      }
      if (dialect.linedUp && isLineBreak(text[skipSpaces(at)])) {
        at = skipSpaces(at);
      }
      if (isUndecided(at)) {
        return NEEDS_MORE;
      }
      if (quoted && (end == limit || (text[at] != delimiter && !isLineBreak(text[at])))) {
        record.outcome = end == limit ? Outcome.UNCLOSED_QUOTE : Outcome.TEXT_AFTER_QUOTE;
        return at;
      }
      record.padded |= afterSpace && start < end && delimiter != ' ';
      if (record.size++ < mostCells) {
        record.add(start - recordStart, end - recordStart, quoted);
      } else if (start < end) {
        record.outcome = Outcome.TOO_WIDE;
        return at;
      }
      if (text[at] != delimiter) {
        record.mayNeedCleaning |= seen >>> 9 != 0;
        return at;
      }
    }
  }

  /** The offset of the quote that closes a cell, or the limit if the buffer has none. */
  private int closingQuote(CsvRecord record, int start) {
    char[] text = buffer;
    int quote = dialect.quote;
    int backslash = dialect.backslashEscapes ? '\\' : quote;
    quoteStart = start;
    lineBreaksBeforeQuote = lineBreaks;
    int seen = 0;
    for (int at = start; at < limit; at++) {
      char character = text[at];
      seen |= character - 1;
      if (character == quote || character == backslash) {
        if (at + 1 < limit && (text[at + 1] == quote || text[at + 1] == character)) {
          hasEscapes = true;
          at++;
        } else if (character == quote) {
          record.mayNeedCleaning |= seen >>> 9 != 0;
          return at;
        }
      } else if (character == '\r' || (character == '\n' && text[at - 1] != '\r')) {
        lineBreaks++;
      }
    }
    return limit;
  }

  private void take(CsvRecord record, int end) {
    record.copyText(buffer, recordStart, end);
    for (int cell = 0; hasEscapes && cell < record.stored; cell++) {
      unescape(record, cell);
    }
    for (int at = 0; dialect.isSheet && at < record.length; at++) {
      char next = record.chars[at];
      record.chars[at] =
          next == Dialect.SHEET_LINE_FEED
              ? '\n'
              : next == Dialect.SHEET_CARRIAGE_RETURN ? '\r' : next;
    }
    line += lineBreaks;
    finishLine(record, end);
  }

  private void unescape(CsvRecord record, int cell) {
    char[] text = record.chars;
    boolean quoted = record.quoted[cell];
    int end = record.ends[cell];
    int written = record.starts[cell];
    for (int at = written; at < end; at++) {
      boolean escapes =
          text[at] == '\\' ? dialect.backslashEscapes : quoted && text[at] == dialect.quote;
      if (escapes
          && at + 1 < end
          && (text[at + 1] == dialect.quote || (quoted && text[at + 1] == text[at]))) {
        at++;
      }
      text[written++] = text[at];
    }
    record.ends[cell] = written;
  }

  /** Only the lines up to the one on which the quote opened belong to a broken record. */
  private void takeBroken(CsvRecord record, int scanned) throws IOException {
    Outcome outcome = record.outcome;
    if (outcome == Outcome.UNCLOSED_QUOTE || outcome == Outcome.TEXT_AFTER_QUOTE) {
      rescanAllowance -= scanned - quoteStart;
      line += lineBreaksBeforeQuote;
      if (lineBreaksBeforeQuote > 0) {
        recordStart = quoteStart - 1;
      }
    }
    record.line = line;
    takeLine(record, outcome);
  }

  private void takeLine(CsvRecord record, Outcome outcome) throws IOException {
    int length = 0;
    boolean whole = true;
    while (whole) {
      while (!isLineBreak(buffer[recordStart + length])) {
        length++;
      }
      if (!isUndecided(recordStart + length)) {
        break;
      }
      whole = fill();
    }
    record.clear();
    record.outcome = (whole && rescanAllowance >= 0) ? outcome : Outcome.TOO_LONG;
    record.copyText(buffer, recordStart, recordStart + Math.min(length, LONGEST_EXCERPT));
    record.add(0, record.length, false);
    record.size = 1;
    record.mayNeedCleaning = true;
    finishLine(record, recordStart + length);
  }

  private void finishLine(CsvRecord record, int lineBreak) {
    boolean twoCharacters = buffer[lineBreak] == '\r' && buffer[lineBreak + 1] == '\n';
    next = Math.min(limit, lineBreak + (twoCharacters ? 2 : 1));
    rescanAllowance += 8L * (next - recordStart);
    record.lastLine = line++;
  }

  /** Whether what follows the buffer could change the meaning of the character at this offset. */
  private boolean isUndecided(int at) {
    return !exhausted && at + 1 >= limit;
  }

  private int skipPadding(int start) {
    int at = start;
    while (isPadding(buffer[at])) {
      at++;
    }
    return at;
  }

  private int skipSpaces(int start) {
    int at = start;
    while (buffer[at] == ' ') {
      at++;
    }
    return at;
  }

  private boolean isPadding(char character) {
    return (Characters.isSpace(character) || character == 0)
        && dialect.trim
        && character != dialect.delimiter;
  }

  private static boolean isLineBreak(char character) {
    return character == '\n' || character == '\r';
  }

  /** Reads more text, keeping the current record. Returns false if that record is too long. */
  private boolean fill() throws IOException {
    int capacity = buffer.length - 1;
    int kept = limit - recordStart;
    if (kept >= mostChars) {
      return false;
    }
    if (kept > capacity / 2 && capacity < mostChars) {
      if (capacity >= RowFormat.LONG_ROW) {
        beforeLongRecord.accept(capacity);
      }
      capacity = 3L * capacity > mostChars ? mostChars : 2 * capacity;
      buffer = Arrays.copyOf(buffer, capacity + 1);
    }
    System.arraycopy(buffer, recordStart, buffer, 0, kept);
    quoteStart -= recordStart;
    recordStart = 0;
    for (limit = kept; limit < capacity && !exhausted; ) {
      int count = in.read(buffer, limit, capacity - limit);
      exhausted = count < 0;
      limit += Math.max(count, 0);
    }
    buffer[limit] = '\n';
    return true;
  }
}
