package howdah.engine.pass;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import java.io.IOException;

/** Takes a mapper's rows. */
public interface Shuffle {
  /**
   * A pass may send several streams of rows, each with its own columns, such as a join's two sides.
   * In all of them the leading columns are the keys of the pass's {@link Distribution}.
   */
  void send(int stream, Batch batch) throws IOException;

  default BatchSink stream(int number) {
    return batch -> send(number, batch);
  }
}
