package howdah.format.text;

import java.io.Serializable;

/** Limits on a dataset's unpacked text: its bytes, the bytes of one row, and its columns. */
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
