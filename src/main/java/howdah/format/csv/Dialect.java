package howdah.format.csv;

import howdah.engine.spelling.Characters;
import howdah.engine.value.AsciiSet;
import howdah.engine.value.Utf8;
import howdah.engine.value.Value;
import java.io.Serializable;

/** How one CSV file marks its cells. */
public final class Dialect implements Serializable {
  /** In place of a quote character, for a file that has none. */
  public static final int NO_QUOTE = -1;

  /** In place of a delimiter, for any run of spaces. No text has this character. */
  public static final char SPACES = '\uFFFF';

  /**
   * The CSV into which a workbook's sheet is turned. Text is in quotes, and nothing else is. A line
   * is a row, so two characters that no workbook can hold stand for line breaks in a cell.
   */
  public static final Dialect SHEET = new Dialect(',', '"', false, "", true, true);

  public static final char SHEET_LINE_FEED = '\uFFFE';
  public static final char SHEET_CARRIAGE_RETURN = '\uFFFF';

  private static final long serialVersionUID = 1;
  private static final AsciiSet SPLITTING = new AsciiSet(",;|\t\u0001\"\r\n");

  public final char delimiter;

  /** Whether the delimiter is a space, of which any number count as one. */
  public final boolean linedUp;

  public final int quote;

  /** Whether a backslash makes the quote or backslash after it an ordinary character. */
  public final boolean backslashEscapes;

  /** What a comment line starts with, or empty if the parser is to recognise no comments. */
  public final String comment;

  public final boolean trim;

  final boolean isSheet;

  public Dialect(
      char delimiter, int quote, boolean backslashEscapes, String comment, boolean trim) {
    this(delimiter, quote, backslashEscapes, comment, trim, false);
  }

  private Dialect(
      char delimiter,
      int quote,
      boolean backslashEscapes,
      String comment,
      boolean trim,
      boolean isSheet) {
    this.isSheet = isSheet;
    linedUp = delimiter == SPACES;
    this.delimiter = linedUp ? ' ' : delimiter;
    this.quote = quote;
    this.backslashEscapes = backslashEscapes;
    this.comment = comment;
    this.trim = trim;
  }

  /** Whether some common dialect would split, end or trim the cell if it were not in quotes. */
  public static boolean needsQuotes(String cell) {
    return needsQuotes(new Value().setText(cell));
  }

  static boolean needsQuotes(Value cell) {
    byte[] text = cell.bytes();
    int start = cell.start();
    int end = cell.end();
    return start < end
        && (SPLITTING.indexIn(text, start, end) < end
            || isPadding(Utf8.codePointAt(text, start))
            || isPadding(Utf8.codePointBefore(text, end)));
  }

  private static boolean isPadding(int codePoint) {
    return Character.isWhitespace(codePoint)
        || (Character.isBmpCodePoint(codePoint) && Characters.isSpace((char) codePoint));
  }
}
