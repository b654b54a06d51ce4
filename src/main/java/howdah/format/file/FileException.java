package howdah.format.file;

/**
 * A user's file cannot be read, and trying again would not help. The service knows this failure by
 * the class's name in a task's diagnostics, where the reason stands before the sentence.
 */
public final class FileException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Each has the name of an error code. */
  public enum Reason {
    INPUT_CHANGED,
    UNREADABLE_FILE,
    PATH_NOT_ALLOWED,
    DATA_DAMAGED,
    LIMIT_EXCEEDED
  }

  public final Reason reason;

  /** One line for the user. */
  public final String detail;

  FileException(Reason reason, String detail) {
    super(reason + " " + detail);
    this.reason = reason;
    this.detail = detail;
  }
}
