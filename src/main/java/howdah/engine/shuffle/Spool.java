package howdah.engine.shuffle;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records to be read back in order, any number of times: in memory while few, then in a file. */
public final class Spool {
  /** What an array costs beyond its content, with the reference to it. */
  static final int RECORD_OVERHEAD = 32;

  private final Scratch scratch;
  private final List<byte[]> held = new ArrayList<>();
  private long heldBytes;
  private long size;
  private @Nullable RecordFile overflow;

  /** Takes a record, and says whether it wants the next. */
  public interface Visitor {
    boolean visit(byte[] record) throws IOException;
  }

  public Spool(Scratch scratch) {
    this.scratch = scratch;
  }

  public void add(byte[] record) throws IOException {
    size++;
    if (overflow == null && heldBytes > scratch.memory()) {
      overflow = new RecordFile(scratch);
    }
    if (overflow == null) {
      held.add(record);
      heldBytes += record.length + RECORD_OVERHEAD;
    } else {
      overflow.add(record);
    }
  }

  public long size() {
    return size;
  }

  /**
   * Visits the records for as long as the visitor asks for more. After this, nothing may be added
   * until {@link #clear}.
   */
  public void visit(Visitor visitor) throws IOException {
    for (byte[] record : held) {
      if (!visitor.visit(record)) {
        return;
      }
    }
    if (overflow != null) {
      try (RecordFile.Cursor cursor = overflow.open()) {
        for (boolean more = true; more && cursor.advance(); ) {
          more = visitor.visit(cursor.current());
        }
      }
    }
  }

  public void clear() throws IOException {
    held.clear();
    heldBytes = 0;
    size = 0;
    if (overflow != null) {
      overflow.delete();
      overflow = null;
    }
  }
}
