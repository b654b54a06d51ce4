package howdah.engine.pass;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** Work on rows one at a time, on their way into a pass or out of it. It is an immutable value. */
public interface Step extends Serializable {
  /** Sets the work up for one thread, to give its rows to the next. */
  MapStep before(MapStep next, Task task);

  /** Whether it must see all of a stage's rows, so that the stage can have only one reducer. */
  default boolean needsAllRows() {
    return false;
  }

  static MapStep chain(List<Step> steps, MapStep last, Task task) {
    MapStep first = last;
    for (int i = steps.size() - 1; i >= 0; i--) {
      first = steps.get(i).before(first, task);
    }
    return first;
  }

  /** A step at work. It holds no rows, so it is the next that has had enough, or must finish. */
  abstract class Running implements MapStep {
    private final MapStep next;

    protected Running(MapStep next) {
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
