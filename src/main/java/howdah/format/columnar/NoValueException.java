package howdah.format.columnar;

import org.jspecify.annotations.Nullable;

/** A cell holds something that no type of Howdah's can. The message says what, as a noun. */
public final class NoValueException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The position of the cell's column in its file, once that is known. */
  public final int column;

  public NoValueException(String what) {
    this(what, -1);
  }

  private NoValueException(@Nullable String what, int column) {
    super(what, null, false, false);
    this.column = column;
  }

  public NoValueException inColumn(int position) {
    return new NoValueException(getMessage(), position);
  }
}
