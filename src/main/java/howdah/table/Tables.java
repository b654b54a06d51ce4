package howdah.table;

import howdah.hadoop.Cluster;
import howdah.hadoop.Hdfs;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowReader;
import howdah.mapreduce.task.Range;
import howdah.mapreduce.task.TableFiles;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.commons.io.IOUtils;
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

  public TableFiles files(Table table) {
    return new TableFiles(
        table.parts().stream()
            .map(
                part ->
                    new Range(
                        storages.file(table.storage(), part.name()).toString(), 0, part.bytes()))
            .toList());
  }

  /** The rows that start at or after a position. It fails at once if HDFS is away. */
  public RowCursor read(Table table, long start) {
    return new Cursor(files(table).between(start, table.bytes()), start);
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
