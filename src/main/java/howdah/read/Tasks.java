package howdah.read;

import java.io.IOException;
import java.io.InputStream;

/** Converts pieces in parallel. */
public interface Tasks {
  /** Tasks cannot do this conversion, so the service reads the files itself, in one piece. */
  final class HopelessException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public HopelessException() {
      super(null, null, false, false);
    }
  }

  /**
   * The rows that the tasks write take the place of the destination's, until that is restarted.
   *
   * @return the notes files of all splits, one after another
   */
  InputStream convert(Pieces pieces) throws IOException;
}
