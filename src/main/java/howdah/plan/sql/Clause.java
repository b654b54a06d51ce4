package howdah.plan.sql;

import howdah.error.HowdahException;
import howdah.error.Messages;

/** One expression as the user wrote it, and the parameter that it is in. */
public record Clause(String path, String text) {
  private static final int CONTEXT = 60;

  public HowdahException refuse(String problem) {
    return HowdahException.invalid(path, "in " + Messages.quote(text) + ": " + problem);
  }

  HowdahException refuse(int position, String problem) {
    int from = Math.max(0, position - CONTEXT);
    String excerpt = (from > 0 ? "…" : "") + text.substring(from);
    return HowdahException.invalid(
        path, "at character " + (position + 1) + " of " + Messages.quote(excerpt) + ": " + problem);
  }

  String textOf(Node node) {
    return Messages.quote(text.substring(node.start(), node.end()));
  }
}
