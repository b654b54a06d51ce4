package howdah.format.csv;

import java.io.Serializable;

/** Tells the service of consecutive lines of a piece that are no part of the table. */
public final class SkippedNote implements Serializable {
  private static final long serialVersionUID = 1;

  public static final String TITLE = "title";
  static final String COMMENTS = "comments";
  static final String REPEATED_HEADER = "repeated header";
  static final String TOTALS = "totals";
  static final String FOOTER = "footer";

  public final long first;
  public final long last;

  /** One of the constants of this class, which users are shown. */
  public final String reason;

  /** False for {@link RowRules#skippedTopLines}, and for the totals and the footer at the end. */
  public final boolean countsTowardsCap;

  SkippedNote(long first, long last, String reason, boolean countsTowardsCap) {
    this.first = first;
    this.last = last;
    this.reason = reason;
    this.countsTowardsCap = countsTowardsCap;
  }
}
