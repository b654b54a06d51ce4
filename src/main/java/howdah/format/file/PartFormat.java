package howdah.format.file;

import howdah.engine.row.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** A format other than Howdah's own in which a result is written for others to read. */
public interface PartFormat extends Serializable {
  /** Writes one file. */
  interface Encoder {
    void write(Row row) throws IOException;

    /** Writes what is still held, and leaves the stream open. */
    void finish() throws IOException;
  }

  /** The encoder holds about {@code memory} bytes, besides the current row. */
  Encoder open(OutputStream out, long memory) throws IOException;
}
