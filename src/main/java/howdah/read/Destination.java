package howdah.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import howdah.engine.row.RowFormat;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import howdah.read.input.SourceFile;
import howdah.text.Text;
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

  default void reject(SourceFile file, long line, String reason) throws IOException {
    Bytes row = new Bytes();
    Value cell = new Value();
    RowFormat.appendCell(row, cell.setText(file.name()));
    RowFormat.appendCell(row, cell.setNumber(line));
    RowFormat.appendCell(row, cell.setText(Text.storable(reason)));
    writeReject(RowFormat.endRow(row));
  }

  /** Returns a sink for the file's rows, which appends its partition cells to each row. */
  default RowSink rowsOf(SourceFile file) {
    RowSink rows = this::writeRow;
    return rows.followedBy(file.partition().getBytes(UTF_8));
  }
}
