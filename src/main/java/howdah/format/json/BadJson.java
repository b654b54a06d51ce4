package howdah.format.json;

import howdah.format.cell.NullValues;

/** Why some JSON is no row. It reaches the service as a note. */
public final class BadJson extends RuntimeException {
  private static final long serialVersionUID = 1;

  public enum Kind {
    /** The detail is the parser's own account. */
    SYNTAX,
    TOO_DEEP,
    NOT_AN_OBJECT,
    REPEATED_KEY,
    /** A string has a NUL, or half of a surrogate pair. */
    NOT_TEXT,
    /** The key's object has too many keys, so the files must be read again with it kept as text. */
    MAP,
    /** The path of the rows leads to no array. */
    NO_ROWS,
    /** The detail is the value that breaks the key's given type. */
    BROKEN_TYPE
  }

  public final Kind kind;
  public final String key;
  public final String detail;

  /** Counted from the start of the piece. */
  public long line;

  /** The position among the rows of an array of objects that stands where a row should, or -1. */
  public int rowsAt = -1;

  /** Whether the rest of the file cannot be read after it. */
  public boolean endsReading;

  BadJson(Kind kind, String key, String detail) {
    super(null, null, false, false);
    this.kind = kind;
    this.key = key;
    this.detail =
        detail.substring(0, Math.min(detail.length(), NullValues.MOST_CHARS_IN_A_REMEDY + 1));
  }
}
