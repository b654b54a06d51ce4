package howdah.table;

import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowReader;
import howdah.mapreduce.task.Range;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Reads tables from HDFS. A position is an offset into the parts laid end to end. */
@Singleton
public class Tables {
  private final Storages storages;
  private final Cluster cluster;
  private final Hdfs hdfs;

  Tables(Storages storages, Cluster cluster, Hdfs hdfs) {
    this.storages = storages;
    this.cluster = cluster;
    this.hdfs = hdfs;
  }

  /** The parts of the files that lie between two positions. */
  public List<Range> ranges(Table table, long start, long end) {
    List<Range> ranges = new ArrayList<>();
    long offset = 0;
    for (Table.Part part : table.parts()) {
      long from = Math.max(start - offset, 0);
      long to = Math.min(end - offset, part.bytes());
      if (from < to) {
        ranges.add(new Range(storages.file(table.storage(), part.name()).toString(), from, to));
      }
      offset += part.bytes();
    }
    return ranges;
  }

  /** The rows that start at or after a position. It fails at once if HDFS is away. */
  public RowCursor read(Table table, long start) {
    return new Cursor(ranges(table, start, table.bytes()), start);
  }

  /** Rows that lie wholly between two positions. Nothing else is read, however long a row is. */
  public List<Row> rowsWithin(Table table, long start, long end) {
    List<Row> rows = new ArrayList<>();
    for (Range range : ranges(table, start, end)) {
      byte[] bytes = hdfs.call(range::bytes);
      int next = range.start() == 0 ? 0 : ArrayUtils.indexOf(bytes, (byte) '\n') + 1;
      for (int last = ArrayUtils.lastIndexOf(bytes, (byte) '\n'); next <= last; ) {
        Row row = new Row().parse(bytes, next);
        rows.add(row);
        next = row.end();
      }
    }
    return rows;
  }

  private final class Cursor implements RowCursor {
    private final Deque<Range> ranges;
    private long rangePosition;
    private long position;
    private @Nullable RowReader reader;

    Cursor(List<Range> ranges, long start) {
      this.ranges = new ArrayDeque<>(ranges);
      rangePosition = start;
      position = start;
      open();
    }

    private void open() {
      reader =
          ranges.isEmpty() ? null : hdfs.call(files -> ranges.element().open(cluster.client()));
    }

    @Override
    public @Nullable Row next() {
      try {
        while (reader != null) {
          Row row = reader.next();
          if (row != null) {
            position = rangePosition + reader.position() - ranges.element().start();
            return row;
          }
          reader.close();
          rangePosition += ranges.remove().length();
          open();
        }
        return null;
      } catch (IOException e) {
        throw Hdfs.explain(e);
      }
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(reader);
    }
  }
}
