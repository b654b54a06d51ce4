package howdah.format.file;

import howdah.engine.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** A format in which rows are written to a file. */
public interface PartFormat extends Serializable {
  /** Writes one file. */
  interface Encoder {
    void write(Batch batch) throws IOException;

    /** Writes what is still held, and leaves the stream open. */
    void finish() throws IOException;
  }

  /** The encoder holds about {@code memory} bytes, besides the current row. */
  Encoder open(OutputStream out, long memory) throws IOException;
}
