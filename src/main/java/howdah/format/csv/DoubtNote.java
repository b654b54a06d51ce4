package howdah.format.csv;

import java.io.Serializable;

/** Tells the service of a record that only the user can explain. The converter stops there. */
public final class DoubtNote implements Serializable {
  private static final long serialVersionUID = 1;

  public enum Kind {
    /** See {@link RowRules#mayBeCommentedOut}. */
    COMMENTED_OUT,
    /** See {@link RowRules#mayJoinRows}. */
    JOINED_ROWS
  }

  public final Kind kind;
  public final Line line;

  DoubtNote(Kind kind, CsvRecord record) {
    this.kind = kind;
    line = new Line(record, false);
  }
}
