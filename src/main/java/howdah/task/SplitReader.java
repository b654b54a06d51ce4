package howdah.task;

import howdah.engine.pass.Count;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.format.row.RowChecksum;
import howdah.format.scan.BatchReader;
import java.io.IOException;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskCounter;

/** Feeds the rows of a split to a map step, and counts them for the service to check. */
public final class SplitReader {

  /** A split is read at least this far, so a small table is always counted whole. */
  private static final int LEAST_BYTES = 4 << 20;

  private final Workspace workspace;
  private final NumberedSplit split;
  private final BatchSink step;
  private final double fraction;
  private final RowChecksum checksum = new RowChecksum();
  private UnaryOperator<Batch> arranging = UnaryOperator.identity();
  private boolean hasEndedEarly;
  private long rows;
  private long skippedRows;
  private long bytes;
  private long reportedBytes;

  private SplitReader(Workspace workspace, NumberedSplit split, BatchSink step, double fraction) {
    this.workspace = workspace;
    this.split = split;
    this.step = step;
    this.fraction = fraction;
  }

  /** Reads the split and finishes the step. That adds {@code fraction} to the progress. */
  public static void feed(Workspace workspace, NumberedSplit split, double fraction, BatchSink step)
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

  /**
   * Gives the step rows that stand for {@code weight} of the split's length. It returns false, and
   * takes no more, once the step has had enough.
   */
  public boolean accept(Batch batch, long weight) throws IOException {
    if (bytes >= LEAST_BYTES && step.hasEnough()) {
      workspace.count(Count.GROUP, Count.ENDED_EARLY.name(), 1);
      workspace.count(Count.INTERNAL, Count.endedEarly(split.table()), 1);
      hasEndedEarly = true;
      return false;
    }
    rows += batch.size;
    bytes += weight;
    step.accept(arranging.apply(batch));
    reportProgress();
    return true;
  }

  boolean hasEndedEarly() {
    return hasEndedEarly;
  }

  /** From now on, rows take this change on their way to the step. */
  void arrangeBy(UnaryOperator<Batch> change) {
    arranging = change;
  }

  /** As {@link #accept}, for all of a file's rows. */
  boolean acceptAll(BatchReader file, double weightOfARow) throws IOException {
    Batch batch = file.next(Batch.MOST_ROWS);
    while (batch != null && accept(batch, (long) Math.ceil(weightOfARow * batch.size))) {
      batch = file.next(Batch.MOST_ROWS);
    }
    skip(file.ruledOut());
    return batch == null;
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

  /** For parts that are text. */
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
