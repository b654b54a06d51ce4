package howdah.engine.select;

import howdah.engine.pass.MapStep;
import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.row.Row;
import java.io.IOException;

/** Passes over a reducer's first rows, and passes on so many of the rest. */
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
  public MapStep before(MapStep next, Task task) {
    return new Running(next) {
      private long seen;

      @Override
      public void accept(Row row) throws IOException {
        long position = seen++ - offset;
        if (position >= 0 && position < count) {
          next.accept(row);
        }
      }
    };
  }
}
