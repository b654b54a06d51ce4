package howdah.engine.value;

/** The service knows this failure by the class's name in a task's diagnostics. */
public final class RowTooLongException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A row on its way to the result may be longer, as it has keys and values not yet cut down. */
  private static final int ROOM_ON_THE_WAY = 2;

  public RowTooLongException(long bytes, int limit) {
    this("A row of the result has " + bytes + " bytes, and the limit is " + limit);
  }

  private RowTooLongException(String problem) {
    super(problem + ". Select fewer or shorter columns.");
  }

  /** Throws if a row that is not yet the result's is too long to hold. */
  public static void checkOnTheWay(long bytes, int limit) {
    long most = (long) ROOM_ON_THE_WAY * limit;
    if (bytes > most) {
      throw new RowTooLongException(
          "A row that the job computes is over the limit of " + most + " bytes");
    }
  }
}
