package howdah.task;

import java.io.IOException;

/** The service knows this failure by the class's name in a task's diagnostics. */
public final class RowTooLongException extends IOException {
  private static final long serialVersionUID = 1;

  RowTooLongException(int bytes, int limit) {
    super(
        "A row of the result has "
            + bytes
            + " bytes, and the limit is "
            + limit
            + ". Select fewer or shorter columns.");
  }
}
