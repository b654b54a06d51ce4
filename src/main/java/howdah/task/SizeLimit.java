package howdah.task;

import howdah.engine.value.TooMuchDataException;
import java.io.Serializable;

/** The most bytes that something may grow to, and what the user is told when it passes them. */
public final class SizeLimit implements Serializable {
  private static final long serialVersionUID = 1;

  private final long bytes;
  private final String refusal;

  public SizeLimit(long bytes, String refusal) {
    this.bytes = bytes;
    this.refusal = refusal;
  }

  public long bytes() {
    return bytes;
  }

  public String refusal() {
    return refusal;
  }

  /** Whichever of the two is reached first. */
  public SizeLimit or(SizeLimit other) {
    return bytes <= other.bytes ? this : other;
  }

  /** {@code likelyCause} is a sentence, or empty. */
  void check(long size, String likelyCause) {
    if (size > bytes) {
      throw new TooMuchDataException((refusal + " " + likelyCause).trim());
    }
  }
}
