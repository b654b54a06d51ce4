package howdah.engine.pass;

import howdah.engine.shuffle.RowIndex;
import howdah.engine.shuffle.Scratch;
import howdah.engine.value.Bytes;
import java.io.IOException;

/** What a step can ask of the task that runs it. */
public interface Task extends Scratch {
  /** Adds one. Counting also shows Hadoop that the task is alive. */
  void count(Count count);

  /** Shows Hadoop that the task is alive, in a loop that counts nothing. */
  void showLife();

  /** Throws if the row is longer than a table's may be. */
  Bytes checkLength(Bytes row) throws IOException;

  /** One of the tables that the stage holds in memory. */
  RowIndex index(String name);
}
