package howdah.format.text;

import howdah.engine.vector.BatchSink;
import java.io.IOException;
import java.io.Serializable;

/** Converts the text of one file, or any piece of it that starts at a row. */
public interface PieceConverter extends Serializable {
  /** Takes notes on lines that did not become rows. A note may change once {@code add} returns. */
  interface Notes {
    void add(Serializable note) throws IOException;
  }

  /** Writes the rows, hands on a note for each other line that matters, and fills in the report. */
  void convert(FileText text, BatchSink rows, Notes notes, PieceReport report) throws IOException;

  /** Whether {@code lines} seems to start at a row, judging by its first {@code count} records. */
  default boolean startsWithRows(String lines, int count, TextLimits limits) throws IOException {
    return true;
  }
}
