package howdah.engine.select;

import howdah.engine.pass.Step;
import howdah.engine.pass.Task;
import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.engine.vector.Longs;
import java.io.IOException;

/** Passes each batch on several times, with the copy's number from 0 as a further cell. */
public final class CopyStep implements Step {
  private static final long serialVersionUID = 1;

  private final int copies;

  public CopyStep(int copies) {
    this.copies = copies;
  }

  @Override
  public BatchSink before(BatchSink next, Task task) {
    return new Running(next) {
      @Override
      public void accept(Batch batch) throws IOException {
        for (long copy = 0; copy < copies; copy++) {
          task.showLife();
          next.accept(batch.beside(Longs.of(new long[] {copy}).repeat(batch.size)));
        }
      }
    };
  }
}
