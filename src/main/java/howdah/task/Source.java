package howdah.task;

import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The stored rows that a stage reads as one of its inputs. */
public interface Source extends Serializable {
  /** Roughly what the columns that are read take unpacked. */
  long bytes();

  /** The heap that it would take as a {@link howdah.engine.hash.HeldTable}, if it can be one. */
  default long bytesInMemory() {
    return Long.MAX_VALUE;
  }

  /** At least one split, in the order of their rows. Some sources were divided beforehand. */
  List<Split> divide(long splitBytes);

  /** Gives {@code step} rows from about {@code places} positions, the same ones on every call. */
  void sample(int places, Configuration configuration, BatchSink step) throws IOException;
}
