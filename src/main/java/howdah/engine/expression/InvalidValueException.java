package howdah.engine.expression;

import org.jspecify.annotations.Nullable;

/**
 * An expression met a value that it has no answer for, which fails the job. The message is one line
 * for the user, and the service knows this failure by the class's name in a task's diagnostics.
 */
public final class InvalidValueException extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_VALUE = 120;

  /** The message is the quoted {@code value} and then {@code problem}, as one sentence. */
  public InvalidValueException(String value, String problem) {
    super(("'" + shorten(value) + "' " + problem).replaceAll("\\R", " "));
  }

  private InvalidValueException(String message) {
    super(message);
  }

  /** The same failure, which also says where its expression is, if that is known. */
  InvalidValueException at(@Nullable Place place) {
    return place == null
        ? this
        : new InvalidValueException(getMessage() + " The expression is at " + place + ".");
  }

  private static String shorten(String value) {
    return value.length() > LONGEST_VALUE ? value.substring(0, LONGEST_VALUE) + "..." : value;
  }
}
