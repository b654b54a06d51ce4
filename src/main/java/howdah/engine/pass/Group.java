package howdah.engine.pass;

import howdah.engine.shuffle.KeyFormat;
import howdah.engine.value.Bytes;
import howdah.engine.value.Value;

/** The group that a reducer is in: the leading bytes that the latest keys have shared. */
public final class Group {
  private final Bytes key = new Bytes();
  private boolean entered;

  /** Whether a record with these leading bytes belongs to the current group. */
  public boolean holds(byte[] next, int length) {
    return entered && key.matches(next, length);
  }

  public void enter(byte[] next, int length) {
    key.clear().append(next, 0, length);
    entered = true;
  }

  public boolean entered() {
    return entered;
  }

  /** Starts a row with the group's fields as its cells. */
  public Bytes startRow(Bytes row, Value scratch) {
    KeyFormat.appendCells(key.array(), 0, key.length(), row.clear(), scratch);
    return row;
  }
}
