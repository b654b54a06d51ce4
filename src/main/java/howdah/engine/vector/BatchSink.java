package howdah.engine.vector;

import java.io.IOException;

/** Takes batches, each of which has from one to {@link Batch#MOST_ROWS} rows. */
public interface BatchSink {
  /** A sink that keeps rows must copy them, since a column may be readable only during the call. */
  void accept(Batch batch) throws IOException;

  /** Whether no further row could change what the sink does. */
  default boolean hasEnough() {
    return false;
  }

  /** Passes on what is still held. It is called after the last batch. */
  default void finish() throws IOException {}
}
