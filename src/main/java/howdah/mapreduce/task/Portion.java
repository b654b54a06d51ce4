package howdah.mapreduce.task;

import java.io.IOException;
import java.util.Optional;

/** The rows of a {@link Source} that one mapper reads. */
public interface Portion {
  /** Its share of the source's bytes. */
  long length();

  /** Where reading starts, so that the mapper can be placed near it. */
  Optional<Range> start();

  /** Gives the reader its rows, until they end or it has had enough. */
  void read(SplitReader reader) throws IOException;
}
