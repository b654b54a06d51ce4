package howdah.engine.pass;

import howdah.engine.row.RowSink;
import howdah.engine.shuffle.Shuffle;
import java.io.Serializable;
import java.util.Optional;

/** One round of map, shuffle and reduce, as an immutable value. */
public interface Pass extends Serializable {
  long NO_LIMIT = Long.MAX_VALUE;

  /** In a map-only pass, each key that the step sends is a row of the output. */
  MapStep map(SplitOrigin source, Task task, Shuffle shuffle);

  ReduceStep reduce(Task task, RowSink out);

  /**
   * How many leading fields of a key must reach the same reducer. Reducers take ranges of them, so
   * their outputs follow each other in order. With none, there is one reducer.
   */
  int groupFields();

  default boolean mapOnly() {
    return false;
  }

  /**
   * If the pass can do without a shuffle when its second side is in memory, the step that does its
   * work on the rows of the first. That step asks its task for the index of this name.
   */
  default Optional<Step> inMemory(String index) {
    return Optional.empty();
  }
}
