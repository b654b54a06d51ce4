package howdah.task;

import howdah.engine.pass.MapStep;
import howdah.engine.row.Row;
import howdah.engine.row.RowChecksum;
import howdah.engine.row.RowReader;
import howdah.engine.shuffle.RowIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** A table's part files. A position is an offset into them, laid end to end. */
public final class PartFiles implements Source {
  private static final long serialVersionUID = 1;

  private static final int BYTES_PER_PLACE = 8 << 10;

  private final List<ByteRange> parts;
  private final long rowCount;

  /** The position at which each part starts, and last that of the table's end. */
  private final long[] starts;

  /** Each range is the whole of a file. */
  public PartFiles(List<ByteRange> parts, long rowCount) {
    this.parts = new ArrayList<>(parts);
    this.rowCount = rowCount;
    starts = new long[parts.size() + 1];
    for (int i = 0; i < parts.size(); i++) {
      starts[i + 1] = starts[i] + parts.get(i).length();
    }
  }

  @Override
  public long bytesInMemory() {
    return RowIndex.footprint(bytes(), rowCount);
  }

  @Override
  public long bytes() {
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
        ranges.add(new ByteRange(parts.get(i).file().toString(), from, to));
      }
    }
    return ranges;
  }

  /** Even splits, which may be cut anywhere. An empty table gets one, so that a job runs. */
  @Override
  public List<Split> divide(long splitBytes) {
    long bytes = bytes();
    long count = 1 + Math.max(0, bytes - 1) / splitBytes;
    long size = (bytes + count - 1) / count;
    List<Split> splits = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      splits.add(new Ranges(between(i * size, (i + 1) * size)));
    }
    return splits;
  }

  @Override
  public void sample(int places, Configuration configuration, MapStep step) throws IOException {
    long bytes = bytes();
    long stride = Math.max(bytes / places, BYTES_PER_PLACE);
    for (long start = 0; start < bytes; start += stride) {
      for (ByteRange range : between(start, start + BYTES_PER_PLACE)) {
        feedWholeRows(range, configuration, step);
      }
    }
  }

  /** Gives {@code step} the rows that lie wholly in the range, so no long row is read through. */
  private static void feedWholeRows(ByteRange range, Configuration configuration, MapStep step)
      throws IOException {
    byte[] bytes = range.bytes(range.file().getFileSystem(configuration));
    Row row = new Row();
    int rowStart = range.start() == 0 ? 0 : -1;
    for (int i = 0; i < bytes.length; i++) {
      if (bytes[i] == '\n') {
        if (rowStart >= 0) {
          step.accept(row.parse(bytes, rowStart));
        }
        rowStart = i + 1;
      }
    }
  }

  /** The rows that start within some ranges. */
  private static final class Ranges implements Split {
    private static final long serialVersionUID = 1;

    private final List<ByteRange> ranges;

    Ranges(List<ByteRange> ranges) {
      this.ranges = ranges;
    }

    @Override
    public long length() {
      return ranges.stream().mapToLong(ByteRange::length).sum();
    }

    @Override
    public Optional<ByteRange> location() {
      return ranges.stream().max(Comparator.comparingLong(ByteRange::length));
    }

    @Override
    public void read(SplitReader reader) throws IOException {
      RowChecksum checksum = reader.checksum();
      for (ByteRange range : ranges) {
        try (RowReader rows = range.open(reader.configuration(), Long.MAX_VALUE)) {
          for (Row row = rows.next(); row != null; row = rows.next()) {
            if (!reader.accept(row)) {
              return;
            }
            checksum.add(row, rows.position());
          }
        }
      }
    }
  }
}
