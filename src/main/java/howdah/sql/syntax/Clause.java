package howdah.sql.syntax;

import howdah.engine.expression.Place;
import howdah.error.HowdahException;
import howdah.error.Messages;
import org.apache.commons.lang3.StringUtils;

/** An expression or a whole statement as the user wrote it, and the parameter that it is in. */
public record Clause(String path, String text, boolean isStatement) {
  private static final int CONTEXT = 60;

  public Clause(String path, String text) {
    this(path, text, false);
  }

  public HowdahException refuse(String problem) {
    return HowdahException.invalid(path, "in " + Messages.quote(text) + ": " + problem);
  }

  public HowdahException refuse(int position, String problem) {
    return HowdahException.invalid(path, placeOf(position) + ": " + problem);
  }

  /** The error for SQL that Howdah lacks. {@code advice} is whole sentences, or empty. */
  public HowdahException unsupported(int position, String what, String advice) {
    return refuse(position, (what + " is not supported. " + advice).strip());
  }

  public String textOf(Node node) {
    return Messages.quote(text.substring(node.start(), node.end()));
  }

  public Place place(int position) {
    return new Place(path, text, position);
  }

  private String placeOf(int position) {
    if (!isStatement) {
      int from = Math.max(0, position - CONTEXT);
      return "at character "
          + (position + 1)
          + " of "
          + Messages.quote((from > 0 ? "…" : "") + text.substring(from));
    }
    String[] before = text.substring(0, position).split("\r\n|\r|\n", -1);
    String line = before[before.length - 1];
    String excerpt =
        (line.length() > CONTEXT ? "…" : "")
            + StringUtils.right(line, CONTEXT)
            + text.substring(position).lines().findFirst().orElse("");
    return "at "
        + place(position).lineAndColumn()
        + (excerpt.isBlank() ? "" : ", in " + Messages.quote(excerpt.strip()));
  }
}
