package howdah.mapreduce.row;

import java.io.IOException;

/** Takes whole rows in {@link RowFormat}. The bytes are the caller's again when it returns. */
public interface RowSink {
  void write(Bytes row) throws IOException;
}
