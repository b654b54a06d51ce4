package howdah.task;

import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** How a table's part files hold its rows. Any cut of a part's bytes divides its rows too. */
public interface PartLayout extends Serializable {
  /** Gives the reader a range's rows. Returns false if the reader has had enough. */
  boolean read(ByteRange range, SplitReader reader) throws IOException;

  /** Gives the sink a few rows from each of the ranges, which are short and in order. */
  void sample(List<ByteRange> ranges, Configuration configuration, BatchSink sink)
      throws IOException;
}
