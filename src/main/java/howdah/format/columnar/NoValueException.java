package howdah.format.columnar;

/** A cell holds something that no type of Howdah's can. The message says what, as a noun. */
public final class NoValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public NoValueException(String what) {
    super(what, null, false, false);
  }
}
