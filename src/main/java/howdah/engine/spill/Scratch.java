package howdah.engine.spill;

import java.io.File;
import java.io.IOException;

/** What a task may use to hold rows. */
public interface Scratch {
  /** The bytes of heap that one hash table or sort may fill before it spills. */
  long memory();

  /** The most bytes that a row of a result may have. */
  int rowLimit();

  /** Takes heap from a pool that all of the process's waiting rows share, if there is enough. */
  boolean borrow(long bytes);

  void giveBack(long bytes);

  /** A new file on the task's local disk. */
  File newFile() throws IOException;

  /** Notes that the files on that disk have grown, or shrunk. It throws once they are too large. */
  void spilled(long bytes);

  /** Shows Hadoop that the task is alive. Call it for each batch, in work that may pass on none. */
  void showLife();
}
