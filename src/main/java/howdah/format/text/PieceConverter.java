package howdah.format.text;

import howdah.engine.row.RowSink;
import java.io.IOException;
import java.io.Serializable;

/** Converts the text of one file, or any piece of it that starts at a row. */
public interface PieceConverter extends Serializable {
  /** Takes what the service must hear of a line that did not become a row. */
  interface Notes {
    void add(byte[] note) throws IOException;
  }

  /**
   * Fills the report in as it goes, so that the report also holds for text that is then refused.
   */
  void convert(FileText text, RowSink rows, Notes notes, PieceReport report) throws IOException;

  /** Whether a piece that starts with these lines seems to start with so many rows. */
  default boolean startsWithRows(String lines, int count, TextLimits limits) throws IOException {
    return true;
  }
}
