package howdah.engine.row;

import howdah.engine.value.Bytes;
import java.io.IOException;

/** Takes whole rows in {@link RowFormat}. The bytes are the caller's again when it returns. */
public interface RowSink {
  void write(Bytes row) throws IOException;

  /** This sink, given each row with more cells. They are a row themselves, or no bytes at all. */
  default RowSink followedBy(byte[] cells) {
    return cells.length == 0
        ? this
        : row -> {
          row.setLength(Math.max(0, row.length() - 1));
          write(row.append('\t').append(cells));
        };
  }
}
