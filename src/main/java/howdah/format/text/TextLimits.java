package howdah.format.text;

import java.io.Serializable;

/** The most that a dataset's text may hold, unpacked. */
public final class TextLimits implements Serializable {
  private static final long serialVersionUID = 1;

  public final long bytes;
  public final int lineBytes;
  public final int columns;

  public TextLimits(long bytes, int lineBytes, int columns) {
    this.bytes = bytes;
    this.lineBytes = lineBytes;
    this.columns = columns;
  }
}
