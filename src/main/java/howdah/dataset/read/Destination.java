package howdah.dataset.read;

import howdah.mapreduce.row.Bytes;
import java.io.IOException;

/** Where converted rows go. */
public interface Destination {
  /** For a reading that only gathers evidence. */
  Destination NOWHERE =
      new Destination() {
        @Override
        public void restart() {}

        @Override
        public void writeRow(Bytes row) {}

        @Override
        public void writeReject(Bytes row) {}
      };

  /** Forgets all that was written, before the files are read again. */
  void restart() throws IOException;

  void writeRow(Bytes row) throws IOException;

  /** Takes a row of {@link Conversion#REJECT_COLUMNS}. */
  void writeReject(Bytes row) throws IOException;
}
