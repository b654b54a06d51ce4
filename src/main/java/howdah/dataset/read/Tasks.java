package howdah.dataset.read;

import java.io.IOException;
import java.io.InputStream;

/** Converts pieces in parallel, somewhere else. */
public interface Tasks {
  /**
   * The rows that the tasks write take the place of the destination's, until that is restarted.
   *
   * @return the notes files of all portions, one after another
   */
  InputStream convert(Pieces pieces) throws IOException;
}
