package howdah.format.text;

import java.io.Serializable;

/** Why a file cannot be read as text. The service words it, whether it or a task met it. */
public final class TextFault implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    /** The detail names the compression. */
    DAMAGED,
    /** The detail names the encoding of a byte-order mark that goes against the declared one. */
    CONTRARY_MARK,
    UNDECODABLE,
    NUL,
    TOO_MANY_MARKS,
    TOO_LONG,
    TOO_WIDE,
    TOO_LARGE,
    /** The file has only {@code line} lines, and the detail says how many were to be skipped. */
    TOO_FEW_LINES
  }

  /** Makes the exception that ends the reading. */
  public interface Refuser {
    RuntimeException refuse(TextFault fault);
  }

  public final Kind kind;

  /** Counted from where the reading began, or zero for a fault that has no line. */
  public final long line;

  public final String detail;

  public TextFault(Kind kind, long line, String detail) {
    this.kind = kind;
    this.line = line;
    this.detail = detail;
  }
}
