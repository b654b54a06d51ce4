package howdah.engine.join;

/** What a join writes for a row of its first side. The rows of the second are its partners. */
public enum JoinKind {
  /** The row with each partner. */
  INNER,
  /** The same, or the row with nulls if it has none. */
  LEFT,
  /** As a left join, and also each partner that no row has taken, with nulls. */
  FULL,
  /** The row alone, if it has a partner. */
  SEMI,
  /** The row alone, if it has none. */
  ANTI,
  /** The row, and a cell that says whether it has one. */
  MARK,
  /**
   * As a semi join, but it may keep other rows too. It drops early what a later join would drop.
   */
  KEY_FILTER;

  /** Whether the partners' cells are written. */
  public boolean pairs() {
    return this == INNER || this == LEFT || this == FULL;
  }

  /** Whether it writes some of the first side's rows, as they are. */
  public boolean onlyDropsRows() {
    return this == SEMI || this == ANTI || this == KEY_FILTER;
  }
}
