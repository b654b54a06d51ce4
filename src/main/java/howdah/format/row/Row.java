package howdah.format.row;

import howdah.engine.value.ByteLanes;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;
import java.util.Arrays;

/** A reusable view of one row in {@link RowFormat}. It refers to bytes and never copies them. */
public final class Row {
  private final ByteLanes lanes = new ByteLanes();
  private byte[] bytes = {};

  /** Where each cell starts, and after them where the next row does. */
  private int[] starts = new int[16];

  private int size;
  private boolean hasEscapes;
  private boolean isParsed;

  /** Points at the row that starts at this offset and ends with a line feed. */
  public Row parse(byte[] source, int start) {
    bytes = source;
    starts[0] = start;
    size = 0;
    isParsed = true;
    hasEscapes = false;
    for (int at = start; ; at += Long.BYTES) {
      long next = lanes.at(source, at);
      long lineFeeds = ByteLanes.holding(next, '\n');
      long inRow = lineFeeds ^ (lineFeeds - 1); // Up to and including the first, or all.
      hasEscapes |= (ByteLanes.holding(next, '\\') & inRow) != 0;
      for (long ends = (ByteLanes.holding(next, '\t') | lineFeeds) & inRow;
          ends != 0;
          ends &= ends - 1) {
        if (++size == starts.length) {
          starts = Arrays.copyOf(starts, 2 * size);
        }
        starts[size] = at + ByteLanes.first(ends) + 1;
      }
      if (lineFeeds != 0) {
        return this;
      }
      if (at >= source.length) {
        throw new IllegalArgumentException("A row has no line feed");
      }
    }
  }

  /** Points at the buffer's only row, whose cells are found when one is first asked for. */
  public Row of(Bytes row) {
    bytes = row.array();
    starts[0] = 0;
    starts[1] = row.length();
    size = 1;
    isParsed = false;
    return this;
  }

  public int size() {
    return parsed().size;
  }

  private Row parsed() {
    return isParsed ? this : parse(bytes, 0);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return starts[0];
  }

  /** The offset after the row's line feed. */
  public int end() {
    return starts[size];
  }

  /** Reads a cell into the value, which is good until this row's bytes change. */
  public Value read(int index, Value into) {
    int start = parsed().starts[index];
    int end = starts[index + 1] - 1;
    if (hasEscapes) {
      for (int i = start; i < end; i++) {
        if (bytes[i] == '\\') {
          return bytes[i + 1] == 'N' ? into.setNull() : unescape(start, end, into);
        }
      }
    }
    return into.setText(bytes, start, end);
  }

  private Value unescape(int start, int end, Value into) {
    Bytes text = into.buffer();
    for (int i = start; i < end; i++) {
      text.append(bytes[i] == '\\' ? RowFormat.unescape(bytes[++i]) : bytes[i]);
    }
    return into.setText(text);
  }
}
