package howdah.engine.value;

/**
 * A task's output, or what it spills to disk, has passed its limit. The message is one line for the
 * user, and the service knows this failure by the class's name in a task's diagnostics.
 */
public final class TooMuchDataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TooMuchDataException(String message) {
    super(message.replaceAll("\\R", " "));
  }
}
