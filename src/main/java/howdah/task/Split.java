package howdah.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/** The rows of a {@link Source} that one mapper reads. */
public interface Split extends Serializable {
  /** Its share of the source's bytes. */
  long length();

  /** A stretch of a file that it reads, so that the mapper can be placed near that. */
  Optional<ByteRange> location();

  /** Gives the reader its rows, until they end or it has had enough. */
  void read(SplitReader reader) throws IOException;
}
