package howdah.format.cell;

import java.io.Serializable;

/** The range of some counts of digits. While there are none, the least is above the greatest. */
public final class Widths implements Serializable {
  private static final long serialVersionUID = 1;

  private int least = Integer.MAX_VALUE;
  private int greatest;

  void add(int count) {
    least = Math.min(least, count);
    greatest = Math.max(greatest, count);
  }

  void merge(Widths other) {
    least = Math.min(least, other.least);
    greatest = Math.max(greatest, other.greatest);
  }

  public int least() {
    return least;
  }

  public int greatest() {
    return greatest;
  }

  public boolean varies() {
    return least < greatest;
  }
}
