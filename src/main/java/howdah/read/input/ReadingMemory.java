package howdah.read.input;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.LongConsumer;

/** Asks for more memory before a reading comes to need it. Most readings never do. */
public final class ReadingMemory {
  /** A long row is held as characters, as its cells, and as the bytes that it becomes. */
  private static final int BYTES_PER_BYTE_OF_A_ROW = 8;

  /** What can take memory. Each is counted at the most that it has needed. */
  public enum Use {
    ROWS,
    BUFFERS,
    /** The row group that one thread is writing. */
    TABLE,
    MERGED_CELLS,
    /** The list of the dataset's files. */
    FILES,
    /** What is kept of each file's columns. */
    COLUMNS,
    /** A footer, the directory of a zip, or a workbook's strings. */
    INDEX
  }

  private final LongConsumer require;
  private final Map<Use, Long> needs = new EnumMap<>(Use.class);
  private int threads = 1;

  /** {@code require} is given the total of extra bytes, and throws if they cannot be had. */
  public ReadingMemory(LongConsumer require) {
    this.require = require;
  }

  public synchronized void expectRowsOf(long length) {
    expect(Use.ROWS, BYTES_PER_BYTE_OF_A_ROW * length * threads);
  }

  /** From now on {@code count} threads read at once, each with {@code bytesForEach} of buffers. */
  public synchronized void shareAmong(int count, long bytesForEach) {
    threads = count;
    expect(Use.BUFFERS, count * bytesForEach);
  }

  /**
   * A need that grows is rounded up by up to a quarter, since a reading that finds no memory free
   * starts again with what it asked for.
   */
  public synchronized void expect(Use use, long bytes) {
    if (bytes > needs.getOrDefault(use, 0L)) {
      long step = Math.max(1, Long.highestOneBit(bytes) / 4);
      needs.put(use, (bytes + step - 1) / step * step);
      require.accept(needs.values().stream().mapToLong(Long::longValue).sum());
    }
  }
}
