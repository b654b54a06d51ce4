package howdah.mapreduce.csv;

import java.io.Serializable;

/** How one CSV file marks its cells. */
public final class Dialect implements Serializable {
  /** In place of a quote character, for a file that has none. */
  public static final int NO_QUOTE = -1;

  private static final long serialVersionUID = 1;

  public final char delimiter;
  public final int quote;

  /** Whether a backslash makes the quote or backslash after it an ordinary character. */
  public final boolean backslashEscapes;

  /** What a comment line starts with. It is empty if the parser is to take no line for one. */
  public final String comment;

  public final boolean trim;

  public Dialect(
      char delimiter, int quote, boolean backslashEscapes, String comment, boolean trim) {
    this.delimiter = delimiter;
    this.quote = quote;
    this.backslashEscapes = backslashEscapes;
    this.comment = comment;
    this.trim = trim;
  }
}
