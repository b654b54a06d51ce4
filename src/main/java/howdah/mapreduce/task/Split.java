package howdah.mapreduce.task;

/** What one mapper reads: a portion of one of an assignment's sources. */
public final class Split {
  private final int table;
  private final int number;
  private final Portion portion;

  Split(int table, int number, Portion portion) {
    this.table = table;
    this.number = number;
    this.portion = portion;
  }

  /** Which of the assignment's tables it is of. */
  public int table() {
    return table;
  }

  /** Its place among all of the assignment's splits, which are in the order of their rows. */
  public int number() {
    return number;
  }

  public Portion portion() {
    return portion;
  }
}
