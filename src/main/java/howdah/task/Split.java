package howdah.task;

import java.io.IOException;
import java.io.Serializable;
import java.util.Optional;

/** The rows of a {@link Source} that one mapper reads. */
public interface Split extends Serializable {
  /** Its share of the source's bytes. */
  long length();

  /** A range that the split reads, so that its mapper can be placed near those bytes. */
  Optional<ByteRange> location();

  /** Gives {@code reader} the split's rows, until they end or the reader has had enough. */
  void read(SplitReader reader) throws IOException;
}
