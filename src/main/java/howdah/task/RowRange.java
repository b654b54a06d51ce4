package howdah.task;

import java.io.Serializable;

/** Consecutive rows of one part file, by their numbers in it. */
public final class RowRange implements Serializable {
  private static final long serialVersionUID = 1;

  final long first;
  final long end;

  public RowRange(long first, long end) {
    this.first = first;
    this.end = end;
  }
}
