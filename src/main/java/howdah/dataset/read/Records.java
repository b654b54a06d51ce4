package howdah.dataset.read;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import howdah.web.HowdahException;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * The records of a CSV file, one at a time. FastCSV parses; the cells of the current record are
 * trimmed and cleaned into one reused array, so that a cell costs no object.
 */
final class Records {
  private static final char FIRST_COMBINING = '\u0300';

  private final SourceFile file;
  private final FileText text;
  private final ReadLimits limits;
  private final boolean trim;
  private final int skipped;
  private final Iterator<Records> parser;
  private char[] chars = new char[1024];
  private final int[] ends;
  private long line;
  private int size;
  private int filled;
  private boolean blank;

  /** Reads on from the text, of which so many lines have been skipped. */
  Records(
      SourceFile file,
      FileText text,
      int skipped,
      char delimiter,
      boolean trim,
      ReadLimits limits) {
    this.file = file;
    this.text = text;
    this.skipped = skipped;
    this.trim = trim;
    this.limits = limits;
    ends = new int[limits.columns() + 1];
    parser =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .trimWhitespacesAroundQuotes(trim)
            .allowUnclosedQuote(false)
            .skipEmptyLines(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .maxBufferSize(limits.lineBytes() + (1 << 20))
            .build(new Handler(), text.reader())
            .iterator();
  }

  /** Moves to the next record, blank ones included. */
  boolean advance() {
    try {
      if (!parser.hasNext()) {
        return false;
      }
      parser.next();
    } catch (CsvParseException e) {
      Throwable cause = ExceptionUtils.getRootCause(e);
      if (cause instanceof CsvParseException quoting) {
        throw badQuote(String.valueOf(quoting.getMessage()));
      }
      throw cause instanceof RuntimeException ours ? ours : e;
    }
    checkLength();
    return true;
  }

  private HowdahException badQuote(String complaint) {
    long cellLine = line;
    for (int i = 0; i < Math.min(size, limits.columns()); i++) {
      cellLine += (cell(i) + " ").lines().count() - 1;
    }
    String problem =
        complaint.startsWith("Unclosed") ? "never closes" : "has text after its closing quote";
    return file.unreadable(
        cellLine,
        "a quoted cell starts here and "
            + problem
            + ". Close the quote, and double any quote inside the cell. If this line is not part of the table, set skipRows; if the delimiter is unusual, set delimiter.");
  }

  private void checkLength() {
    int used = end(size - 1);
    if (3L * used + size > limits.lineBytes()) {
      long bytes = size - 1L;
      for (int i = 0; i < used; i++) {
        bytes += chars[i] < 0x80 ? 1 : chars[i] < 0x800 || Character.isSurrogate(chars[i]) ? 2 : 3;
      }
      if (bytes > limits.lineBytes()) {
        throw text.tooLong();
      }
    }
  }

  /** The line on which the record starts. */
  long line() {
    return line;
  }

  int size() {
    return size;
  }

  /** The number of cells, less the empty ones at the end. */
  int filled() {
    return filled;
  }

  boolean isBlank() {
    return blank;
  }

  char[] chars() {
    return chars;
  }

  /** A cell past the record's last is empty. */
  int start(int cell) {
    return ends[Math.min(cell, filled)];
  }

  int end(int cell) {
    return start(cell + 1);
  }

  String cell(int cell) {
    return new String(chars, start(cell), end(cell) - start(cell));
  }

  static boolean isSpace(char character) {
    return character <= ' '
        ? character == ' ' || character == '\t'
        : character == '\u00A0' || character == '\u202F';
  }

  private void add(char[] source, int from, int to, boolean quoted) {
    int start = from;
    int end = to;
    boolean trimming = trim && !quoted;
    while (start < end && (source[start] == 0 || (trimming && isSpace(source[start])))) {
      start++;
    }
    while (end > start && (source[end - 1] == 0 || (trimming && isSpace(source[end - 1])))) {
      end--;
    }
    for (int i = start; i < end; i++) {
      if (source[i] == 0 || source[i] >= FIRST_COMBINING) {
        String written = new String(source, start, end - start);
        String cleaned = text.clean(written);
        if (cleaned.equals(written)) {
          break;
        }
        store(cleaned.toCharArray(), 0, cleaned.length(), quoted);
        return;
      }
    }
    store(source, start, end, quoted);
  }

  private void store(char[] source, int start, int end, boolean quoted) {
    size++;
    if (start == end) {
      return;
    }
    if (size > limits.columns()) {
      throw HowdahException.overLimit(
          "file", file.at(line) + " is over the limit of " + limits.columns() + " columns.");
    }
    int at = ends[filled];
    while (++filled < size) {
      ends[filled] = at;
    }
    if (at + end - start > chars.length) {
      chars = Arrays.copyOf(chars, Math.max(at + end - start, at + (at >> 1)));
    }
    System.arraycopy(source, start, chars, at, end - start);
    ends[filled] = at + end - start;
    for (int i = start; blank && i < end; i++) {
      blank = !quoted && isSpace(source[i]);
    }
  }

  private final class Handler extends CsvCallbackHandler<Records> {
    @Override
    protected void beginRecord(long startingLine) {
      line = skipped + startingLine;
      size = 0;
      filled = 0;
      blank = true;
      text.startRow(line);
    }

    @Override
    protected void addField(char[] source, int offset, int length, boolean quoted) {
      add(source, offset, offset + length, quoted);
    }

    @Override
    protected void setEmpty() {
      size = 1;
    }

    @Override
    protected void setComment(char[] source, int offset, int length) {
      throw new IllegalStateException("Comments are not enabled");
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return size;
    }

    @Override
    protected Records buildRecord() {
      return Records.this;
    }
  }
}
