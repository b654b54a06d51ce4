package howdah.format.columnar;

import howdah.format.file.DataFile;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Counts a reader's memory. The service must reserve memory first; a task just has its heap. */
public final class ReaderMemory {
  private static final int MOST_FOOTER_BYTES = 16 << 20;

  /** A footer takes several times its bytes once it is parsed. */
  public static final int MEMORY_PER_FOOTER_BYTE = 8;

  public static final int MOST_FOOTER_MEMORY = MEMORY_PER_FOOTER_BYTE * MOST_FOOTER_BYTES;

  /** How deeply structs, lists and maps may lie in each other. */
  public static final int MOST_DEPTH = 100;

  private static final int BUFFERS_OF_A_TASK = 16 << 20;
  public static final int BUFFERS_OF_THE_SERVICE = 2 << 20;

  public final int rowBytes;

  /** Roughly what the buffers for a row group's columns may take together. */
  public final int bufferBytes;

  private final LongConsumer require;
  private long held;
  private @Nullable RuntimeException refusal;

  /** {@code require} is given the new total before more bytes are taken, and throws to refuse. */
  public ReaderMemory(int rowBytes, LongConsumer require) {
    this(rowBytes, BUFFERS_OF_THE_SERVICE, require);
  }

  public static ReaderMemory ofATask(int rowBytes) {
    return new ReaderMemory(rowBytes, BUFFERS_OF_A_TASK, bytes -> {});
  }

  private ReaderMemory(int rowBytes, int bufferBytes, LongConsumer require) {
    this.bufferBytes = bufferBytes;
    this.rowBytes = rowBytes;
    this.require = require;
  }

  /** A footer of Howdah's own has no limit, since nobody could write the file again. */
  public void takeFooter(DataFile file, long bytes, boolean isOwn) {
    if (!isOwn && bytes > MOST_FOOTER_BYTES) {
      throw file.overLimit(
          "has a footer over the limit of "
              + (MOST_FOOTER_BYTES >> 20)
              + " MiB. Write it as several files.");
    }
    take(MEMORY_PER_FOOTER_BYTE * bytes);
  }

  /** A negative amount gives memory back. */
  public void take(long bytes) {
    held += bytes;
    if (bytes > 0) {
      try {
        require.accept(held);
      } catch (RuntimeException e) {
        refusal = e;
        throw e;
      }
    }
  }

  /** What {@code require} threw, if anything. A library may have wrapped it in its own failure. */
  public Optional<RuntimeException> refusal() {
    return Optional.ofNullable(refusal);
  }

  public long held() {
    return held;
  }

  /** Gives back all that was taken since {@link #held()} returned {@code earlier}. */
  public void returnTo(long earlier) {
    held = earlier;
  }

  public static void checkDepth(DataFile file, int depth) {
    if (depth > MOST_DEPTH) {
      throw file.overLimit("has columns nested over the limit of " + MOST_DEPTH + " levels.");
    }
  }
}
