package howdah.engine.pass;

/** Where a mapper's rows come from. */
public final class SplitOrigin {
  private final int side;
  private final int split;

  public SplitOrigin(int side, int split) {
    this.side = side;
    this.split = split;
  }

  /** Which side of a join the rows are of, 0 or 1. Other passes have only the first. */
  public int side() {
    return side;
  }

  /** Splits are numbered in the order of their rows. */
  public int split() {
    return split;
  }
}
