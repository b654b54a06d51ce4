package howdah.engine.pass;

import howdah.engine.vector.BatchSink;
import java.io.Serializable;
import java.util.Optional;

/** One round of map, shuffle and reduce, as an immutable value. */
public interface Pass extends Serializable {
  long NO_LIMIT = Long.MAX_VALUE;

  /** A mapper's work on one split. In a map-only pass, what it sends is the output. */
  BatchSink map(SplitOrigin source, Task task, Shuffle shuffle);

  ReduceStep reduce(Task task, BatchSink out);

  Distribution distribution();

  default boolean mapOnly() {
    return false;
  }

  /**
   * If the pass can do without a shuffle when its second side is in memory, the step that does its
   * work on the rows of the first. That step asks its task for the table of this name.
   */
  default Optional<Step> inMemory(String table) {
    return Optional.empty();
  }

  /**
   * If the pass only drops rows that would come to nothing, it is not worth a shuffle. This step
   * then takes its place where the second side does not fit in memory.
   */
  default Optional<Step> leftOut() {
    return Optional.empty();
  }
}
