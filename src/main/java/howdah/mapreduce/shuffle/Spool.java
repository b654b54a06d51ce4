package howdah.mapreduce.shuffle;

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
  private @Nullable RecordFile overflow;

  public Spool(Scratch scratch) {
    this.scratch = scratch;
  }

  public void add(byte[] record) throws IOException {
    if (overflow == null && heldBytes > scratch.memory()) {
      overflow = new RecordFile(scratch.newFile());
    }
    if (overflow == null) {
      held.add(record);
      heldBytes += record.length + RECORD_OVERHEAD;
    } else {
      overflow.add(record);
    }
  }

  public boolean isEmpty() {
    return held.isEmpty();
  }

  /** After this, nothing may be added until {@link #clear}. */
  public void forEach(RecordSink sink) throws IOException {
    for (byte[] record : held) {
      sink.accept(record);
    }
    if (overflow != null) {
      try (RecordFile.Cursor cursor = overflow.open()) {
        while (cursor.advance()) {
          sink.accept(cursor.current());
        }
      }
    }
  }

  public void clear() throws IOException {
    held.clear();
    heldBytes = 0;
    if (overflow != null) {
      overflow.delete();
      overflow = null;
    }
  }
}
