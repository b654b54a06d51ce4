package howdah.mapreduce.task;

import howdah.mapreduce.pass.Count;
import howdah.mapreduce.pass.MapStep;
import howdah.mapreduce.row.Row;
import howdah.mapreduce.row.RowChecksum;
import howdah.mapreduce.row.RowReader;
import java.io.IOException;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Feeds the rows of a split to a map step, and counts and sums them for the service to check. */
public final class SplitReader {
  private static final int REPORT_EVERY_BYTES = 256 << 10;

  /**
   * A split is read at least this far, so that a small table is always counted and checked whole.
   */
  private static final int LEAST_BYTES = 4 << 20;

  private final Workspace workspace;
  private final double progressPerByte;
  private final RowChecksum checksum = new RowChecksum();
  private long rows;
  private long bytes;
  private long reportedBytes;

  private SplitReader(Workspace workspace, double progressPerByte) {
    this.workspace = workspace;
    this.progressPerByte = progressPerByte;
  }

  /** Reads the split and finishes the step, which is this fraction of the process's work. */
  public static void feed(Workspace workspace, Split split, double fraction, MapStep step)
      throws IOException {
    SplitReader reader =
        new SplitReader(workspace, fraction / (double) Math.max(1, split.length()));
    for (Range range : split.ranges()) {
      if (!reader.feed(range, step)) {
        workspace.count(Count.GROUP, Count.ENDED_EARLY.name(), 1);
        break;
      }
    }
    step.finish();
    reader.reportProgress();
    workspace.count(Count.GROUP, Count.read(split.table()), reader.rows);
    workspace.count(Count.INTERNAL, Count.read(split.table()), reader.checksum.value());
    workspace.count(TaskCounter.MAP_INPUT_RECORDS, reader.rows);
  }

  /** Returns false if the step had enough before the end. */
  private boolean feed(Range range, MapStep step) throws IOException {
    try (RowReader reader = range.open(workspace.host.configuration(), Long.MAX_VALUE)) {
      for (Row row = reader.next(); row != null; row = reader.next()) {
        if (bytes - reportedBytes >= REPORT_EVERY_BYTES) {
          reportProgress();
          if (bytes >= LEAST_BYTES && step.hasEnough()) {
            return false;
          }
        }
        checksum.add(row, reader.position());
        rows++;
        bytes += row.end() - row.start();
        step.accept(row);
      }
      return true;
    }
  }

  private void reportProgress() {
    workspace.advance(progressPerByte * (double) (bytes - reportedBytes));
    reportedBytes = bytes;
  }
}
