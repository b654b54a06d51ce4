package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.pass.MapStep;
import howdah.engine.row.Row;
import howdah.engine.row.RowChecksum;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Feeds the rows of a split to a map step, and counts them for the service to check. */
public final class SplitReader {
  private static final int REPORT_EVERY_BYTES = 256 << 10;

  /** A split is read at least this far, so a small table is always counted and checked whole. */
  private static final int LEAST_BYTES = 4 << 20;

  private final Workspace workspace;
  private final NumberedSplit split;
  private final MapStep step;
  private final double fraction;
  private final RowChecksum checksum = new RowChecksum();
  private long rows;
  private long skippedRows;
  private long bytes;
  private long reportedBytes;

  private SplitReader(Workspace workspace, NumberedSplit split, MapStep step, double fraction) {
    this.workspace = workspace;
    this.split = split;
    this.step = step;
    this.fraction = fraction;
  }

  /** Reads the split and finishes the step. That adds {@code fraction} to the progress. */
  public static void feed(Workspace workspace, NumberedSplit split, double fraction, MapStep step)
      throws IOException {
    SplitReader reader = new SplitReader(workspace, split, step, fraction);
    split.rows().read(reader);
    step.finish();
    reader.reportProgress();
    workspace.count(Count.GROUP, Count.read(split.table()), reader.rows + reader.skippedRows);
    workspace.count(Count.GROUP, Count.FILTERED.name(), reader.skippedRows);
    workspace.count(Count.INTERNAL, Count.read(split.table()), reader.checksum.value());
    workspace.count(TaskCounter.MAP_INPUT_RECORDS, reader.rows);
  }

  public Configuration configuration() {
    return workspace.host.configuration();
  }

  /** Gives the step a row. It returns false, and takes no more, once the step has had enough. */
  public boolean accept(Row row) throws IOException {
    if (bytes - reportedBytes >= REPORT_EVERY_BYTES) {
      reportProgress();
      if (bytes >= LEAST_BYTES && step.hasEnough()) {
        workspace.count(Count.GROUP, Count.ENDED_EARLY.name(), 1);
        workspace.count(Count.INTERNAL, Count.endedEarly(split.table()), 1);
        return false;
      }
    }
    rows++;
    bytes += row.end() - row.start();
    step.accept(row);
    return true;
  }

  /** Counts rows that the step's filter rules out as read and filtered, though they go unread. */
  public void skip(long count) {
    skippedRows += count;
    count(Count.SKIPPED, count);
  }

  public void count(Count count, long amount) {
    workspace.count(Count.GROUP, count.name(), amount);
    showLife();
  }

  /** Tells Hadoop that the task is alive. It kills a silent one, such as one finding no rows. */
  public void showLife() {
    workspace.advance(0);
  }

  RowChecksum checksum() {
    return checksum;
  }

  /** A file of this split's own beside its part file, named by {@link Assignment#notesName}. */
  public PendingFile createNotes() throws IOException {
    return new PendingFile(workspace, Assignment.notesName(split.number()));
  }

  /** A split's length may be an estimate, so the bytes read are capped at that length. */
  private void reportProgress() {
    long length = Math.max(1, split.rows().length());
    long gained = Math.min(bytes, length) - Math.min(reportedBytes, length);
    workspace.advance(fraction * (double) gained / (double) length);
    reportedBytes = bytes;
  }
}
