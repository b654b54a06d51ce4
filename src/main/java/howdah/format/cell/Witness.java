package howdah.format.cell;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A value that shows something about its column, and where it stands. */
public final class Witness implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LONGEST = 121;

  /** The file's position among the dataset's. */
  public final int file;

  public final long line;

  /** The value, cut short if it is long. */
  public final String value;

  Witness(int file, long line, Cell cell) {
    this(file, line, new String(cell.text, cell.start, Math.min(LONGEST, cell.end - cell.start)));
  }

  public Witness(int file, long line, String value) {
    this.file = file;
    this.line = line;
    this.value = value.substring(0, Math.min(LONGEST, value.length()));
  }

  /** A copy whose line counts from the start of a file that has {@code lines} before the piece. */
  public Witness after(long lines) {
    return new Witness(file, line + lines, value);
  }

  public static @Nullable Witness earlier(@Nullable Witness a, @Nullable Witness b) {
    if (a == null || b == null) {
      return a == null ? b : a;
    }
    return (b.file < a.file || (b.file == a.file && b.line < a.line)) ? b : a;
  }
}
