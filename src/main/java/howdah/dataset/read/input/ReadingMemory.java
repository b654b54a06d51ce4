package howdah.dataset.read.input;

import java.util.function.LongConsumer;

/** Asks for more memory before a reading comes to need it. Most readings never do. */
public final class ReadingMemory {
  /** A long row is held as characters, as its cells, and as the bytes that it becomes. */
  private static final int BYTES_PER_BYTE_OF_A_ROW = 8;

  private static final int BYTES_PER_COLUMN = 1 << 10;

  private final LongConsumer require;
  private long forRows;
  private long forColumns;

  /** The consumer is given all the extra bytes so far, and throws if they cannot be had. */
  public ReadingMemory(LongConsumer require) {
    this.require = require;
  }

  void expectRowsOf(long length) {
    if (BYTES_PER_BYTE_OF_A_ROW * length > forRows) {
      forRows = BYTES_PER_BYTE_OF_A_ROW * length;
      require.accept(forRows + forColumns);
    }
  }

  /**
   * The columns of all files so far, each of which is profiled, and the characters in their names.
   */
  public void expectColumns(int columns, long nameLength) {
    forColumns = (long) BYTES_PER_COLUMN * columns + Character.BYTES * nameLength;
    require.accept(forRows + forColumns);
  }
}
