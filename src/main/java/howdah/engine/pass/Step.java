package howdah.engine.pass;

import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Work that holds no rows, and sees them on their way into a pass or out of it. It is an immutable
 * value.
 */
public interface Step extends Serializable {
  /** Sets the work up for one thread, to give its rows to the next. */
  BatchSink before(BatchSink next, Task task);

  /** Whether it must see all of a stage's rows, so that the stage can have only one reducer. */
  default boolean needsAllRows() {
    return false;
  }

  static BatchSink chain(List<Step> steps, BatchSink last, Task task) {
    BatchSink first = last;
    for (int i = steps.size() - 1; i >= 0; i--) {
      first = steps.get(i).before(first, task);
    }
    return first;
  }

  /** A step at work. It holds no rows, so it is the next that has had enough, or must finish. */
  abstract class Running implements BatchSink {
    private final BatchSink next;

    protected Running(BatchSink next) {
      this.next = next;
    }

    @Override
    public boolean hasEnough() {
      return next.hasEnough();
    }

    @Override
    public void finish() throws IOException {
      next.finish();
    }
  }
}
