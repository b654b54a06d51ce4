package howdah.read;

import howdah.engine.vector.Batch;
import howdah.engine.vector.BatchSink;
import howdah.read.input.SourceFile;
import howdah.text.Text;
import java.io.IOException;
import java.util.List;

/** Where converted rows go. */
public interface Destination {
  /** For a reading that only gathers evidence. */
  Destination NOWHERE =
      new Destination() {
        @Override
        public void restart() {}

        @Override
        public void writeRows(Batch rows) {}

        @Override
        public void writeReject(List<String> cells) {}
      };

  /** Forgets all that was written, before the files are read again. */
  void restart() throws IOException;

  void writeRows(Batch rows) throws IOException;

  /** Takes a row of {@link Conversion#REJECT_COLUMNS}. */
  void writeReject(List<String> cells) throws IOException;

  default void reject(SourceFile file, long line, String reason) throws IOException {
    writeReject(List.of(file.name(), Long.toString(line), Text.storable(reason)));
  }

  /** Returns a sink for the file's rows, which appends its partition cells to each row. */
  default BatchSink rowsOf(SourceFile file) throws IOException {
    return file.partition().before(this::writeRows);
  }
}
