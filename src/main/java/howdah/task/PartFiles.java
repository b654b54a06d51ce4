package howdah.task;

import howdah.engine.pass.Scan;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** A table's part files. A position is an offset into them, laid end to end. */
public final class PartFiles implements Source {
  private static final long serialVersionUID = 1;

  public static final PartFiles NONE =
      new PartFiles(
          Collections.emptyList(), new TextParts(Collections.emptyList(), Scan.WHOLE), 0, 0);

  private static final int BYTES_PER_PLACE = 8 << 10;

  private final List<ByteRange> parts;
  private final PartLayout layout;
  private final long weight;
  private final long bytesInMemory;

  /** The position at which each part starts, and last that of the table's end. */
  private final long[] starts;

  /** Each range is the whole of a file. {@code weight} is what {@link #bytes} gives. */
  public PartFiles(List<ByteRange> parts, PartLayout layout, long weight, long bytesInMemory) {
    this.parts = new ArrayList<>(parts);
    this.layout = layout;
    this.weight = weight;
    this.bytesInMemory = bytesInMemory;
    starts = new long[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      starts[i + 1] = starts[i] + parts.get(i).length();
    }
  }

  @Override
  public long bytesInMemory() {
    return bytesInMemory;
  }

  @Override
  public long bytes() {
    return weight;
  }

  private long end() {
    return starts[parts.size()];
  }

  /** The ranges of the part files that lie between two positions. */
  public List<ByteRange> between(long start, long end) {
    List<ByteRange> ranges = new ArrayList<>();
    // Empty parts share their position with the next, so it does not matter which the search finds.
    int found = Arrays.binarySearch(starts, start);
    for (int i = found >= 0 ? found : -found - 2; i < parts.size() && starts[i] < end; i++) {
      long from = Math.max(start, starts[i]) - starts[i];
      long to = Math.min(end, starts[i + 1]) - starts[i];
      if (from < to) {
        ranges.add(parts.get(i).between(from, to));
      }
    }
    return ranges;
  }

  /** Even splits, which may be cut anywhere. An empty table gets one, so that a job runs. */
  @Override
  public List<Split> divide(long splitBytes) {
    long count = 1 + Math.max(0, weight - 1) / splitBytes;
    List<Split> splits = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      splits.add(new Ranges(between(cut(i, count), cut(i + 1, count)), layout, weight / count));
    }
    return splits;
  }

  private long cut(long split, long count) {
    return end() / count * split + end() % count * split / count;
  }

  @Override
  public void sample(int places, Configuration configuration, BatchSink sink) throws IOException {
    // A place is a few kilobytes of the rows, however well the files pack them.
    long length =
        Math.max(
            1,
            (long) (BYTES_PER_PLACE * Math.min(1, (double) end() / (double) Math.max(1, weight))));
    List<ByteRange> ranges = new ArrayList<>();
    for (long start = 0; start < end(); start += Math.max(end() / places, length)) {
      ranges.addAll(between(start, start + length));
    }
    layout.sample(ranges, configuration, sink);
  }

  private static final class Ranges implements Split {
    private static final long serialVersionUID = 1;

    private final List<ByteRange> ranges;
    private final PartLayout layout;
    private final long length;

    Ranges(List<ByteRange> ranges, PartLayout layout, long length) {
      this.ranges = ranges;
      this.layout = layout;
      this.length = length;
    }

    @Override
    public long length() {
      return length;
    }

    @Override
    public Optional<ByteRange> location() {
      return ranges.stream().max(Comparator.comparingLong(ByteRange::length));
    }

    @Override
    public void read(SplitReader reader) throws IOException {
      for (ByteRange range : ranges) {
        if (!layout.read(range, reader)) {
          return;
        }
      }
    }
  }
}
