package howdah.engine.shuffle;

import java.io.File;
import java.io.IOException;

/** What a task may use to hold records. */
public interface Scratch {
  /** The bytes of heap that one table, heap or sort may fill before it spills. */
  long memory();

  /** A new file on the task's local disk. */
  File newFile() throws IOException;

  /** Notes that the files on that disk have grown, or shrunk. It throws once they are too large. */
  void spilled(long bytes);
}
