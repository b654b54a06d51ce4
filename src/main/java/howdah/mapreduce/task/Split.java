package howdah.mapreduce.task;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What one mapper reads: consecutive rows of one input, which may span part files. */
public final class Split implements Serializable {
  private static final long serialVersionUID = 1;

  final int input;
  final List<Range> ranges;

  public Split(int input, List<Range> ranges) {
    this.input = input;
    this.ranges = new ArrayList<>(ranges);
  }

  long length() {
    return ranges.stream().mapToLong(Range::length).sum();
  }
}
