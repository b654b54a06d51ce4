package howdah.mapreduce.pass;

import howdah.mapreduce.row.RowSink;
import howdah.mapreduce.shuffle.Shuffle;
import java.io.Serializable;

/** One round of map, shuffle and reduce, as an immutable value. */
public interface Pass extends Serializable {
  long NO_LIMIT = Long.MAX_VALUE;

  /** In a map-only pass, each key that the step sends is a row of the output. */
  MapStep map(SplitOrigin source, Task task, Shuffle shuffle);

  ReduceStep reduce(Task task, RowSink out);

  /** What the pass needs of one of its inputs. Any other cell may be given to it empty. */
  Scan scan(int input);

  /**
   * How many leading fields of a key must reach the same reducer. Reducers take ranges of them, so
   * their outputs follow each other in order. With none, there is one reducer.
   */
  int groupFields();

  default boolean mapOnly() {
    return false;
  }

  /** How many of the rows that the reducer writes are kept. With a limit there is one reducer. */
  default long limit() {
    return NO_LIMIT;
  }
}
