package howdah.format.text;

import howdah.engine.row.RowSink;
import java.io.IOException;
import java.io.Serializable;

/** Converts the text of one file, or any piece of it that starts at a row. */
public interface PieceConverter extends Serializable {
  /**
   * Takes what the service must hear of a line that did not become a row. It is done with the note
   * when it returns.
   */
  interface Notes {
    void add(Serializable note) throws IOException;
  }

  /** Writes the rows, hands on a note for each other line that matters, and fills in the report. */
  void convert(FileText text, RowSink rows, Notes notes, PieceReport report) throws IOException;

  /**
   * Whether these lines seem to start at a row, and not within one, judging by the first {@code
   * count} records.
   */
  default boolean startsWithRows(String lines, int count, TextLimits limits) throws IOException {
    return true;
  }
}
