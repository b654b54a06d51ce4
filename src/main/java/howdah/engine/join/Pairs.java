package howdah.engine.join;

import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import java.io.IOException;

/** Takes the rows that a join's reducer makes. It may hold them back, to put them in order. */
interface Pairs extends RowSink {
  /** Whether the pair, and so any later partner of the same row, could still be in the result. */
  default boolean mayKeep(Bytes pair) {
    return true;
  }

  default void endKey() throws IOException {}

  default void finish() throws IOException {}
}
