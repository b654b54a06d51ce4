package howdah.engine.pass;

import howdah.engine.row.Row;
import howdah.engine.row.RowSink;
import howdah.engine.value.Bytes;
import java.io.IOException;

/** A mapper's work on the rows of one split. */
public interface MapStep {
  void accept(Row row) throws IOException;

  /** Whether no further row of the split could change what the step sends. */
  default boolean hasEnough() {
    return false;
  }

  /** Sends what is still held. */
  default void finish() throws IOException {}

  /** Writes rows as they are. */
  static MapStep writingTo(RowSink out) {
    Bytes copy = new Bytes();
    return row -> out.write(copy.clear().append(row.bytes(), row.start(), row.end()));
  }
}
