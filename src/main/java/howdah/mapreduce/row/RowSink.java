package howdah.mapreduce.row;

import java.io.IOException;

/** Takes whole rows in {@link RowFormat}. The bytes are the caller's again when it returns. */
public interface RowSink {
  void write(Bytes row) throws IOException;

  /** This sink, given only the first rows. */
  default RowSink limitedTo(long limit) {
    long[] written = {0};
    return row -> {
      if (written[0]++ < limit) {
        write(row);
      }
    };
  }
}
