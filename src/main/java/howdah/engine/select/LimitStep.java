package howdah.engine.select;

import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;

/** Passes over the first rows, and passes on so many of the rest. */
public final class LimitStep implements Step {
  private static final long serialVersionUID = 1;

  private final long offset;
  private final long count;

  public LimitStep(long offset, long count) {
    this.offset = offset;
    this.count = count;
  }

  @Override
  public boolean needsAllRows() {
    return true;
  }

  @Override
  public BatchSink before(BatchSink next, Task task) {
    return new Running(next) {
      /** The place of the next row, counted from the first that is passed on. */
      private long position = -offset;

      @Override
      public void accept(Batch batch) throws IOException {
        long from = Math.max(0, -position);
        long to = from + Math.min(batch.size - from, count - Math.max(0, position));
        position += batch.size;
        if (from < to) {
          next.accept(batch.slice((int) from, (int) to));
        }
      }

      @Override
      public boolean hasEnough() {
        return position >= count;
      }
    };
  }
}
