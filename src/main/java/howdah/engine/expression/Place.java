package howdah.engine.expression;

import java.io.Serializable;

/** Where an expression starts in a user's text. It is worded only if a value fails there. */
public final class Place implements Serializable {
  private static final long serialVersionUID = 1;

  private final String field;
  private final String text;
  private final int position;

  /** {@code field} is the request's name for the text. */
  public Place(String field, String text, int position) {
    this.field = field;
    this.text = text;
    this.position = position;
  }

  /** Such as "line 2, column 7". */
  public String lineAndColumn() {
    String[] lines = text.substring(0, position).split("\r\n|\r|\n", -1);
    String last = lines[lines.length - 1];
    return "line " + lines.length + ", column " + (last.codePointCount(0, last.length()) + 1);
  }

  @Override
  public String toString() {
    return lineAndColumn() + " of " + field;
  }
}
