package howdah.engine.vector;

import howdah.engine.value.Bytes;
import howdah.engine.value.Type;
import howdah.engine.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * Strings, each given as an entry of a dictionary. So selecting rows copies no text, and where many
 * rows share a dictionary, work can be done once for each entry.
 */
public final class Texts extends Vector {
  public final Dictionary dictionary;
  public final int[] entries;

  /** Zero until it is first asked for. Threads that race find the same. */
  private volatile long bytes;

  public Texts(Dictionary dictionary, int[] entries, int size, boolean @Nullable [] nulls) {
    super(Type.STRING, size, nulls);
    this.dictionary = dictionary;
    this.entries = entries;
  }

  /** Each of the dictionary's entries in turn. */
  public static Texts of(Dictionary dictionary) {
    return new Texts(dictionary, Positions.between(0, dictionary.size), dictionary.size, null);
  }

  /** Where a row's text starts in the dictionary's bytes. */
  public int start(int row) {
    return dictionary.starts[entries[row]];
  }

  public int end(int row) {
    return dictionary.ends[entries[row]];
  }

  @Override
  Value valueAt(int row, Value into) {
    return into.setText(dictionary.bytes, start(row), end(row));
  }

  @Override
  public Texts select(int[] rows, int count) {
    int[] selected = new int[count];
    for (int i = 0; i < count; i++) {
      selected[i] = entries[rows[i]];
    }
    return new Texts(dictionary, selected, count, nullsAt(rows, count));
  }

  @Override
  public Texts withNulls(boolean @Nullable [] others) {
    return new Texts(dictionary, entries, size, others);
  }

  @Override
  public int compare(int row, Vector other, int otherRow) {
    Texts texts = (Texts) other;
    return Bytes.compare(
        dictionary.bytes,
        start(row),
        end(row),
        texts.dictionary.bytes,
        texts.start(otherRow),
        texts.end(otherRow));
  }

  @Override
  public int bytesAt(int row) {
    return BYTES_PER_CELL + (isNull(row) ? 0 : end(row) - start(row));
  }

  @Override
  public int mostBytesOfACell() {
    return BYTES_PER_CELL + dictionary.longest();
  }

  @Override
  public long bytes() {
    if (bytes == 0) {
      long text = 0;
      int[] starts = dictionary.starts;
      int[] ends = dictionary.ends;
      for (int row = 0; row < size; row++) {
        text += isNull(row) ? 0 : ends[entries[row]] - starts[entries[row]];
      }
      bytes = text + super.bytes();
    }
    return bytes;
  }
}
