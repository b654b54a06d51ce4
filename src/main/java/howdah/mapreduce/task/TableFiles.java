package howdah.mapreduce.task;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** A table's part files. A position is an offset into them, laid end to end. */
public final class TableFiles implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<Range> parts;

  /** Each range is the whole of a file. */
  public TableFiles(List<Range> parts) {
    this.parts = new ArrayList<>(parts);
  }

  public long bytes() {
    return parts.stream().mapToLong(Range::length).sum();
  }

  /** The pieces of the files that lie between two positions. */
  public List<Range> between(long start, long end) {
    List<Range> ranges = new ArrayList<>();
    long offset = 0;
    for (Range part : parts) {
      long from = Math.max(start - offset, 0);
      long to = Math.min(end - offset, part.length());
      if (from < to) {
        ranges.add(new Range(part.file().toString(), from, to));
      }
      offset += part.length();
    }
    return ranges;
  }
}
