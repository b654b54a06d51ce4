package howdah.engine.pass;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;

/** A reducer's work. It gets all of one stream before any of the next, each in no order. */
public interface ReduceStep {
  void accept(int stream, Batch batch) throws IOException;

  /** Writes what is still held. */
  void finish() throws IOException;

  /** For a pass with one stream. */
  static ReduceStep of(BatchSink rows, IORunnable finish) {
    return new ReduceStep() {
      @Override
      public void accept(int stream, Batch batch) throws IOException {
        rows.accept(batch);
      }

      @Override
      public void finish() throws IOException {
        finish.run();
      }
    };
  }
}
