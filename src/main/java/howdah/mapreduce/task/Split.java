package howdah.mapreduce.task;

import java.util.List;

/** What one mapper reads: the rows that start between two positions of one table. */
public final class Split {
  private final int table;
  private final int number;
  private final TableFiles files;
  private final long start;
  private final long end;

  Split(int table, int number, TableFiles files, long start, long end) {
    this.table = table;
    this.number = number;
    this.files = files;
    this.start = start;
    this.end = end;
  }

  /** Which of the assignment's tables it is of. */
  public int table() {
    return table;
  }

  /** Its place among all of the assignment's splits, which are in the order of their rows. */
  public int number() {
    return number;
  }

  public long length() {
    return end - start;
  }

  public List<Range> ranges() {
    return files.between(start, end);
  }
}
