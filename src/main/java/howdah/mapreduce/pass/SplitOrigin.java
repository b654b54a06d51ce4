package howdah.mapreduce.pass;

/** Where a mapper's rows come from. */
public final class SplitOrigin {
  private final int input;
  private final int split;

  public SplitOrigin(int input, int split) {
    this.input = input;
    this.split = split;
  }

  /** Which of the pass's inputs the rows are of, counting from 0. */
  public int input() {
    return input;
  }

  /** Splits are numbered in the order of their rows. */
  public int split() {
    return split;
  }
}
